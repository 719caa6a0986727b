// Brings a checkout up to date: installs and builds only what is missing or stale.
// It runs before any dependency exists, and keeps stdout clear for the command that follows.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (path) => join(root, path);

function filesIn(path) {
  if (!statSync(inRoot(path)).isDirectory()) return [path];
  return readdirSync(inRoot(path)).flatMap((name) => filesIn(join(path, name)));
}

function run(command) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`Set-up failed at \`${command}\`.`);
  process.exit(status ?? 1);
}

function digestOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(inRoot(file)));
  return hash.digest('hex');
}

/** Runs `work` unless `stamp` shows that it already ran on these inputs. It may return the ones that it read. */
function step(label, stamp, inputs, work) {
  const digest = digestOf(inputs);
  if (existsSync(inRoot(stamp)) && readFileSync(inRoot(stamp), 'utf8') === digest) return;
  console.error(`${label}…`);
  const read = work();
  writeFileSync(inRoot(stamp), read ? digestOf(read) : digest);
}

step('Installing dependencies', 'node_modules/.lessonloop-stamp', ['package-lock.json'], () => {
  if (process.env.LESSONLOOP_SETUP === 'installed') return;
  // No dependency needs its script, and our own `prepare` would come back here.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
});

step(
  'Generating the database client',
  'adapters/database/generated/.stamp',
  ['package-lock.json', 'prisma/schema.prisma', 'prisma/models'],
  () => {
    process.env.CHECKPOINT_DISABLE = '1'; // Prisma's usage report
    run('npm exec -- prisma generate --no-hints');
  },
);

const { include } = JSON.parse(readFileSync(inRoot('tsconfig.json'), 'utf8'));
step('Building', 'dist/.stamp', ['package-lock.json', 'tsconfig.json', 'scripts', ...include], () => {
  const built = existsSync(inRoot('dist')) ? readdirSync(inRoot('dist')) : [];
  for (const name of built) if (name !== 'dashboard') rmSync(inRoot(join('dist', name)), { recursive: true });
  run('npm exec -- tsc');
  run('node scripts/bundle-workflows.js');
  run('node scripts/bundle-programs.js');
  run('node scripts/bundle-senses.js');
  chmodSync(inRoot('dist/cli/bin.cjs'), 0o755);
});

/** Besides `web/`, the dashboard holds the client and a part of `domain/`. Its build lists those files. */
function dashboardSources() {
  const list = inRoot('dist/dashboard/.sources');
  const borrowed = existsSync(list) ? JSON.parse(readFileSync(list, 'utf8')) : [];
  return ['package-lock.json', 'web', ...borrowed.filter((file) => existsSync(inRoot(file)))];
}

step('Building the dashboard', 'dist/dashboard/.stamp', dashboardSources(), () => {
  run('npm exec -- vite build web --logLevel warn');
  return dashboardSources();
});
