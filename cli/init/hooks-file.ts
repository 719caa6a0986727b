import type { Json } from '../../domain/text/redact.js';
import { fieldsOf, listOf } from '../agents/json.js';
import type { Events, HooksForm, SettingsFile } from '../agents/settings-files.js';
import { hookCommand, isOurHook } from '../launcher.js';
import { add, asJson, type JsonPath, remove, tidied, valueAt } from './json-edit.js';

/** The agent's own limit, in seconds, for a machine too busy for the hook to keep to its own. */
const TIMEOUT = 3;

export function hooksFile(
  path: string,
  agentId: string,
  events: Events,
  { flat, timeoutUnit, namesShell }: HooksForm,
): SettingsFile {
  const withoutOurs = (text: string, keeps: (path: JsonPath) => boolean = () => false): string =>
    ourHooks(text)
      .filter((at) => !keeps(at))
      .reduceRight(removeHandler, text);
  return {
    path,
    holds: 'hooks',
    install(given, launcher) {
      const command = hookCommand(launcher, agentId);
      const start = asJson(given);
      let text = withoutOurs(start, (at) => valueAt(start, [...at, 'command']) === command);
      if (flat && valueAt(text, ['version']) === undefined) text = add(text, ['version'], 1);
      const present = ourHooks(text).map(([, event]) => event);
      for (const [event, matcher] of Object.entries(events).filter(([event]) => !present.includes(event))) {
        const matching = matcher ? { matcher } : undefined;
        const shell = namesShell && command.startsWith('& ') ? { shell: 'powershell' } : undefined;
        const handler = { command, ...shell, timeout: timeoutUnit ? TIMEOUT * 1_000 : TIMEOUT };
        const entry: Json = flat
          ? { ...handler, ...matching }
          : { ...matching, hooks: [{ type: 'command', ...handler }] };
        text = add(text, ['hooks', event, -1], entry);
      }
      return text;
    },
    uninstall: (text) => tidied(text, withoutOurs(asJson(text))),
  };
}

/** Where our handlers stand, in the order of the file. */
function ourHooks(text: string): JsonPath[] {
  return Object.entries(fieldsOf(valueAt(text, ['hooks']))).flatMap(([event, entries]) =>
    listOf(entries).flatMap((entry, i): JsonPath[] => {
      const { command, hooks } = fieldsOf(entry);
      if (isOurHook(command)) return [['hooks', event, i]];
      return listOf(hooks).flatMap((handler, j) =>
        isOurHook(fieldsOf(handler).command) ? [['hooks', event, i, 'hooks', j]] : [],
      );
    }),
  );
}

/** A group goes with its last handler. */
function removeHandler(text: string, at: JsonPath): string {
  const alone = at.length > 3 && listOf(valueAt(text, at.slice(0, -1))).length === 1;
  return remove(text, alone ? at.slice(0, 3) : at);
}
