import { homedir } from 'node:os';
import { join } from 'node:path';
import { settingsIn } from '../../server/kept-variables.js';
import { startScriptIn } from '../launcher.js';

/** How one system's service manager keeps the server running for this user. */
export interface Service {
  file: string;
  text: string;
  /** Commands, in order. Those of `stop` may fail, since there may be nothing to stop. */
  start: string[][];
  stop: string[][];
  advice?: string;
}

const NAME = 'lessonloop';
const LABEL = 'dev.lessonloop.server';

export function serviceFor(platform: NodeJS.Platform, home: string, env: NodeJS.ProcessEnv): Service {
  const argv = [startScriptIn(home), 'up', '--service'];
  if (platform === 'linux') return systemd(argv, settingsIn(env, home), env.XDG_CONFIG_HOME);
  if (platform === 'darwin') return launchd(argv, settingsIn(env, home), join(home, 'server.out'));
  throw new Error('A service needs systemd or launchd. Here, run `lessonloop up --detach` when you log in.');
}

function systemd(argv: string[], settings: [string, string][], configHome?: string): Service {
  const quoted = (text: string): string => JSON.stringify(text).replaceAll('%', '%%');
  const systemctl = (...words: string[]): string[] => ['systemctl', '--user', ...words];
  const lines = [
    '[Unit]',
    'Description=Lessonloop',
    '',
    '[Service]',
    `ExecStart=${argv.map((word) => quoted(word).replaceAll('$', () => '$$')).join(' ')}`,
    ...settings.map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    'Restart=on-failure',
    'RestartSec=5',
    // The server stops Temporal itself, after its own work.
    'KillMode=mixed',
    '',
    '[Install]',
    'WantedBy=default.target',
  ];
  return {
    file: join(configHome || join(homedir(), '.config'), 'systemd', 'user', `${NAME}.service`),
    text: `${lines.join('\n')}\n`,
    start: [systemctl('daemon-reload'), systemctl('enable', '--now', NAME)],
    stop: [systemctl('disable', '--now', NAME)],
    advice: '`loginctl enable-linger` starts it at boot, before you log in.',
  };
}

function launchd(argv: string[], settings: [string, string][], output: string): Service {
  const escaped = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const string = (text: string): string => `<string>${escaped(text)}</string>`;
  const entry = (name: string, value: string): string => `<key>${escaped(name)}</key>${value}`;
  const entries = [
    entry('Label', string(LABEL)),
    entry('ProgramArguments', `<array>${argv.map(string).join('')}</array>`),
    entry(
      'EnvironmentVariables',
      `<dict>${settings.map(([name, value]) => entry(name, string(value))).join('')}</dict>`,
    ),
    entry('RunAtLoad', '<true/>'),
    entry('KeepAlive', `<dict>${entry('SuccessfulExit', '<false/>')}</dict>`),
    entry('StandardErrorPath', string(output)),
  ];
  const file = join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  return {
    file,
    text: `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0"><dict>\n  ${entries.join('\n  ')}\n</dict></plist>\n`,
    start: [['launchctl', 'bootstrap', domain, file]],
    stop: [['launchctl', 'bootout', `${domain}/${LABEL}`]],
  };
}
