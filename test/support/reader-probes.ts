/** Model-written statements that use every rule of the readers. Their fingerprints rest on these, so never edit them. */
export const PROBES = `
  Never push to main | IMPORTANT: never ever push to main! | Push to main | Don't push to main | Avoid pushing to main
  Run migrations before tests | Before tests, run migrations | Run the tests after the migrations
  Run tests before migrations | First migrate, then test | Never skip the tests | Always run the tests
  Use pnpm instead of npm | Use pnpm, not npm | Use npm instead of pnpm | pnpm | npm | Deploy without tests
  The API timeout is 30s | API timeout is 30 seconds | The API timeout is 0.5 minutes | The API timeout is 40s
  Retry three times | Retry 3x | Uploads are limited to 1,000 files, 5 MB or 20% | Keep a 7-day log of issue 12 in v2.1
  Failed jobs are retried by the worker | The worker retries failed jobs | Failed jobs retry the worker
  Keep the entire history | Keep the full history | Copy data to staging | Copy staging data | The user cache | The cache user
  If the build fails, clear the cache | Clear the cache when the build fails | Clear the cache unless the build fails
  Run \`git branch -d\` | Run \`git branch -D\` | Send \`userId\` | Send userID | Read ~/.config/*.json and $HOME in C++
  Note that Plan A can't be the queue's owner | It's **slow** because the children were running | NO WRITES ON FRIDAY
  Der Server braucht einen Neustart | 部署前必须运行数据库迁移。 | Ｕｓｅ “tabs”; x >= 2 | ${'Wash the cups. '.repeat(40)}`
  .trim()
  .split(/\s*[|\n]\s*/);
