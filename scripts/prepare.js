// npm runs this after it installs in a checkout, and before it packs one, as it does to install from a git URL.
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const { env } = process;
const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

// `install-global` has npm pack a package that is already built, and npm 10 runs this even with `--ignore-scripts`.
if (!existsSync(new URL('setup.js', import.meta.url))) process.exit();

// npm 10 and 11 hand `--global` on to the install that they run in their temporary clone. That replaces the
// half-installed package with a link to the clone, which npm then deletes, and reports success. With `--install-links`
// it makes a copy, but the two installs write to one folder at once, and sometimes fail.
if (isGlobal && env._PACOTE_NO_PREPARE_ && env.npm_config_install_links !== 'true') {
  const url = env._PACOTE_NO_PREPARE_.split('\n').at(-1);
  console.error(
    `This npm cannot install Lessonloop globally from a git URL. Run:\n\n  npx --yes "${url}" install-global`,
  );
  process.exit(1);
}

const installedHere =
  !isGlobal &&
  ['install', 'ci'].includes(env.npm_command) &&
  realpathSync(env.npm_config_local_prefix ?? root) === root &&
  existsSync(new URL('../node_modules/typescript', import.meta.url));
if (installedHere) env.LESSONLOOP_SETUP = 'installed';
// The options of the command that led here are not meant for our own install.
for (const option of ['global', 'location', 'dry_run']) delete env[`npm_config_${option}`];
await import('./setup.js');
