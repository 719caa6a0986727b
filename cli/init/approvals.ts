// What lets our tools and hooks run: the permission that `init` asks to add, and what an agent notes by itself.
import { listOf } from '../agents/json.js';
import type { SettingsFile } from '../agents/settings-files.js';
import { add, asJson, type JsonPath, remove, tidied, valueAt } from './json-edit.js';

/** Adds rules to a list. They go again with the narrower ones that the agent has added, which begin with them. */
export function permissionFile(path: string, at: JsonPath, rules: string[]): SettingsFile {
  const isOurs = (item: unknown): boolean => rules.some((rule) => `${item}__`.startsWith(`${rule}__`));
  return {
    path,
    holds: 'permission',
    install: (given) =>
      rules.reduce(
        (text, rule) => (listOf(valueAt(text, at)).includes(rule) ? text : add(text, [...at, -1], rule)),
        asJson(given),
      ),
    uninstall: (text) => tidied(text, withoutItems(asJson(text), at, isOurs)),
  };
}

/** Each path leads to a property, or ends in an item of a list. Only `uninstall` touches them. */
export function jsonTraces(path: string, traces: string[][]): SettingsFile {
  const without = (text: string, at: string[]): string =>
    Array.isArray(valueAt(text, at.slice(0, -1)))
      ? withoutItems(text, at.slice(0, -1), (item) => item === at.at(-1))
      : remove(text, at);
  return {
    path,
    holds: 'approval',
    install: (text) => text,
    uninstall: (text) => tidied(text, traces.reduce(without, asJson(text))),
  };
}

function withoutItems(text: string, at: JsonPath, goes: (item: unknown) => boolean): string {
  return listOf(valueAt(text, at)).reduceRight<string>(
    (rest, item, i) => (goes(item) ? remove(rest, [...at, i]) : rest),
    text,
  );
}

/** The same for tables of plain values, by their headings. Comments stay. */
export function tomlTraces(path: string, isOurs: (heading: string) => boolean): SettingsFile {
  const table = /(?:^\r?\n)?^\[(.+)\][ \t]*(?:\r?\n[\w-]+ = [^[{\r\n]*)*(?:\r?\n|$)/gm;
  const bare = /(?:^\r?\n)?^\[(.+)\]\r?\n(?=\s*(?:\[|(?![\s\S])))/gm;
  return {
    path,
    holds: 'approval',
    install: (text) => text,
    uninstall(text) {
      const ours = [...text.matchAll(table)].map(([, heading = '']) => heading).filter(isOurs);
      const rest = text.replace(table, (whole, heading: string) => (ours.includes(heading) ? '' : whole));
      // A bare heading goes with the last table under it.
      const isEmptied = (heading: string): boolean =>
        ours.some((gone) => gone.startsWith(`${heading}.`)) && !rest.includes(`[${heading}.`);
      return rest.replace(bare, (whole, heading: string) => (isEmptied(heading) ? '' : whole));
    },
  };
}
