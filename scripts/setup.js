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

/** Runs `work` unless `stamp` shows that it already ran on these inputs. */
function step(label, stamp, inputs, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(inRoot(file)));
  const digest = hash.digest('hex');
  if (existsSync(inRoot(stamp)) && readFileSync(inRoot(stamp), 'utf8') === digest) return;
  console.error(`${label}…`);
  work();
  writeFileSync(inRoot(stamp), digest);
}

step('Installing dependencies', 'node_modules/.lessonloop-stamp', ['package-lock.json'], () =>
  run('npm ci --include=dev --no-audit --no-fund --loglevel=error'),
);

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
  rmSync(inRoot('dist'), { recursive: true, force: true });
  run('npm exec -- tsc');
  run('node scripts/bundle-workflows.js');
  run('node scripts/bundle-hook.js');
  chmodSync(inRoot('dist/cli/main.js'), 0o755);
});
