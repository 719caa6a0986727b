/** Pairs of engineering statements, model-written and model-labelled. */
const pairs = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' | ').map((side) => side.trim()));

export const SAME = pairs(`
  Never push to main | IMPORTANT: never ever push to main!
  Stop using lodash | Do not use lodash
  Run migrations before tests | Before tests, run migrations
  Run migrations before tests | Run the tests after the migrations
  Always run the linter before committing | Before you commit, make sure to run the linter
  Lint, then deploy | Lint before deploying
  Never commit secrets | Do not commit secrets
  Don't push to main | You must never push to main
  Avoid global variables | Never use global variables
  Never skip the tests | Always run the tests
  Use pnpm to install dependencies | Install dependencies with pnpm
  Use pnpm instead of npm | Use pnpm rather than npm
  Use pnpm, not npm | Use pnpm instead of npm
  The API timeout is 30s | API timeout is 30 seconds
  The cache expires after 60 seconds | The cache expires after 1 minute
  Retry three times | Retry 3 times
  Uploads are limited to 1,000 files | Uploads are limited to 1000 files
  Failed jobs are retried by the worker | The worker retries failed jobs
  Tokens are validated by the gateway | The gateway validates tokens
  Delete the build folder before a release | Remove the build directory before a release
  Store the config in the repo | Save the configuration in the repository
  Turn off telemetry in production | Disable telemetry in prod
  The tests need a running database | Tests require a running DB
  If the build fails, clear the cache | Clear the cache when the build fails
  On Windows, use forward slashes | Use forward slashes on Windows
  Run \`make seed\` first. | run make seed first
  You should run \`npm ci\` in CI | In CI, run \`npm ci\`
  The owner of the queue is the billing team | The queue's owner is the billing team
  Store prices as integer cents | Prices should be stored as integer cents.
  Every pull request needs a review | Each PR requires a review
  Keep the entire history | Keep the full history
  Der Server braucht einen Neustart | der Server braucht einen Neustart.
  部署前必须运行数据库迁移 | 部署前必须运行数据库迁移。`);

export const CONTRADICTING = pairs(`
  Use pnpm | Always use npm
  We use Jest | We no longer use Jest
  Always run migrations before deploy | Never run migrations before deploy
  Run tests and do not push | Do not run tests and push
  lint before tests | tests before lint
  Run the seed script before migrations | Run the seed script after migrations
  API timeout is 30s | API timeout is 60s
  The cache expires after 5 minutes | The cache expires after 5 hours
  The server listens on port 8080 | The server listens on port 3000
  Use Node 18 | Use Node 20
  Use Python 3.1 | Use Python 3.10
  Retry 3 times | Retry 5 times
  Use tabs for indentation | Use spaces for indentation
  Use pnpm to install packages | Use yarn to install packages
  Use pnpm, not npm | Use npm, not pnpm
  Prefer composition over inheritance | Prefer inheritance over composition
  The default branch is main | The default branch is master
  Deploys happen on Tuesdays | Deploys happen on Thursdays
  Enable caching in production | Disable caching in production
  Increase the pool size under load | Decrease the pool size under load
  The endpoint is public | The endpoint is private
  The client is thread-safe | The client isn't thread-safe
  Invoices are mutable | Invoices are immutable
  Python 2 is supported | Python 2 is unsupported
  Use http for webhooks | Use https for webhooks
  Use absolute imports | Use relative imports
  The tests pass on Windows | The tests fail on Windows
  Run the integration tests locally | Skip the integration tests locally
  Deploy with a backup | Deploy without a backup
  Agents can push to main | Agents cannot push to main
  There is a staging database | There is no staging database
  Redis is faster than Postgres | Postgres is faster than Redis
  The feature flag is on | The feature flag is off
  Mock the database in unit tests | Avoid mocking the database in unit tests`);

export const DIFFERENT = pairs(`
  Copy data to staging | Copy staging data
  Name the field userId | Name the field userID
  Run \`docker build .\` | Run \`docker build ..\`
  Not all tests need Docker | No tests need Docker
  Use one container for all tests | Use one container for each test
  The API supports JSON | The API supports XML
  Retry on 429 | Retry on 503
  See RFC 7231 | See RFC 9110
  run tests on Windows | run tests
  Run tests on Windows | Run tests on Linux
  API timeout is 30s | Worker timeout is 300s
  API timeout is 30s | Worker timeout is 30s
  Worker 1 drains the mail queue | Worker 2 drains the mail queue
  Fixed in issue 481 | Fixed in issue 482
  Use C++ for the parser | Use C# for the parser
  Delete with \`git branch -d\` | Delete with \`git branch -D\`
  Call \`getUser\` first | Call \`getUsers\` first
  Read the \`user\` table | Read the \`users\` table
  Run \`npm remove left-pad\` | Run \`npm delete left-pad\`
  Run \`make all\` nightly | Run \`make\` nightly
  Edit src/api/user.ts | Edit src/api/users.ts
  Push with --force | Push with --force-with-lease
  Compare with === | Compare with ==
  Alert when load > 5 | Alert when load < 5
  The gateway calls the ledger | The ledger calls the gateway
  The gateway calls the ledger | The gateway is called by the ledger
  Copy from staging to production | Copy from production to staging
  Copy the staging database to the server | Copy the database to the staging server
  Replace moment with dayjs | Replace dayjs with moment
  Only admins can delete users | Admins can only delete users
  Warnings are errors | Errors are warnings
  Build and push | Push and build
  Stop the server. Run migrations. | Run migrations. Stop the server.
  Clear the user cache | Clear the cache user
  Use Redis and Postgres | Use Redis or Postgres
  Some tests are flaky | All tests are flaky
  You may squash commits | You must squash commits
  You must not rebase | You do not have to rebase
  The timeout was 30s | The timeout is 30s
  Never use npm | Never use yarn
  Never deploy without tests | Deploy with tests
  Deploy if the build passes | Deploy if the build does not pass
  Public endpoints need a rate limit | Private endpoints need a rate limit
  Run slow tests nightly | Run fast tests nightly
  Tests fail on Node 18 | Tests fail on Node 20
  Start the stack with Compose | Stop the stack with Compose
  Merge the branch | Merge the fork
  Encrypt the backups | Encode the backups
  Test it in production | Test it in the product
  Restart the worker | Restart the worker gracefully
  Service A owns the ledger | Service B owns the ledger
  Ask Alice about billing | Ask Bob about billing
  Use pip for the scripts | Use pipes for the scripts
  Backups are encrypted | Backups must be encrypted
  The endpoint returns 404 | The endpoint should return 404
  Check if the job ran | Check when the job ran
  Write folder, not directory | Write directory instead of folder in the docs
  Write "log in" on buttons | Write "sign in" on buttons
  Return \`[]\` for no match | Return \`{}\` for no match
  Tell customers we do not ship abroad | Do not tell customers we ship abroad
  Use the local settings | Use the locale settings
  Store UTC times | Display UTC times
  测试前运行迁移 | 迁移前运行测试`);
