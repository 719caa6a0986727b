// Codex skips a hook without a word until the person trusts it, and again whenever its command changes.

import { jsonAt } from '../../adapters/files.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Obstacle } from './agent.js';
import { type Fields, fieldsOf, listOf, textOf } from './json.js';

const PATIENCE_MS = 20_000;

const isOurs = ({ command }: Fields): boolean => / hook codex\b/.test(textOf(command));

/** Tells the headings in `config.toml` under which Codex keeps its trust in our hooks of a file. */
export function isTrustIn(file: string): (heading: string) => boolean {
  const { hooks } = fieldsOf(jsonAt(file));
  const keys = Object.entries(fieldsOf(hooks)).flatMap(([event, groups]) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return listOf(groups).flatMap((group, i) =>
      listOf(fieldsOf(group).hooks).flatMap((hook, j) =>
        isOurs(fieldsOf(hook)) ? `${file}:${name}:${i}:${j}` : [],
      ),
    );
  });
  return (heading) =>
    keys.some((key) =>
      [JSON.stringify(key), `'${key}'`].some((quoted) => heading === `hooks.state.${quoted}`),
    );
}

/** Codex itself is asked, since only it knows how it hashes a hook. Where it cannot be, nothing is known. */
export async function untrustedHooks(root: string): Promise<Obstacle[]> {
  const ours = (await listHooks(root))?.filter(isOurs);
  if (!ours) return [];
  if (ours.length === 0) {
    const mend =
      'Start Codex here and trust the folder. Check that neither hooks nor our plugin are turned off.';
    return [{ message: 'loads none of our hooks here', mend }];
  }
  const runs = ({ enabled, trustStatus }: Fields): boolean =>
    enabled === true && (trustStatus === 'trusted' || trustStatus === 'managed');
  const heard = new Set(ours.filter(runs).map(({ eventName }) => eventName));
  return ours.every(({ eventName }) => heard.has(eventName))
    ? []
    : [
        {
          message: 'skips hooks of ours that are not trusted, or are turned off',
          mend: 'In Codex, trust them with /hooks.',
        },
      ];
}

function listHooks(root: string): Promise<Fields[] | undefined> {
  // On Windows the program is a script, which only a shell can start.
  const server = process.getBuiltinModule('node:child_process').spawn('codex', ['app-server'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    shell: process.platform === 'win32',
    timeout: PATIENCE_MS,
  });
  const requests = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'lessonloop', version: '1' } } },
    { id: 2, method: 'hooks/list', params: { cwds: [root] } },
  ];
  server.stdin
    .on('error', () => {})
    .write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  return new Promise((resolve) => {
    server.on('error', () => resolve(undefined)).on('exit', () => resolve(undefined));
    const lines = process.getBuiltinModule('node:readline').createInterface(server.stdout);
    lines.on('line', (line) => {
      const { id, result } = fieldsOf(parsed(line));
      if (id !== 2) return;
      server.stdin.end();
      const [listed] = listOf(fieldsOf(result).data);
      resolve(listed === undefined ? undefined : listOf(fieldsOf(listed).hooks).map(fieldsOf));
    });
  });
}
