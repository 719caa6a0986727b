// npm runs this after it installs in a checkout, and before it packs one, as it does to install from a git URL.
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const { env } = process;
const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

// npm hands `--global` on to the install that it runs in its temporary clone. That replaces the half-installed
// package with a link to the clone, which npm then deletes, and reports success.
if (isGlobal && env._PACOTE_NO_PREPARE_) {
  const url = env._PACOTE_NO_PREPARE_.split('\n').at(-1);
  console.error(
    `npm cannot install a package that needs building globally from a git URL. Pack it first:\n\n  npm install --global "./$(npm pack --silent '${url}')"`,
  );
  process.exit(1);
}

if (env.LESSONLOOP_SETUP !== 'installing') {
  const installedHere =
    !isGlobal &&
    ['install', 'ci'].includes(env.npm_command) &&
    realpathSync(env.npm_config_local_prefix ?? root) === root &&
    existsSync(new URL('../node_modules/typescript', import.meta.url));
  if (installedHere) env.LESSONLOOP_SETUP = 'installed';
  // The options of the command that led here are not meant for our own install.
  for (const option of ['global', 'location', 'dry_run']) delete env[`npm_config_${option}`];
  await import('./setup.js');
}
