import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { plainHost, textOf } from './identity.js';

/** The other names of a host in the user's SSH configuration: the one that it is an alias of, and that one's aliases. */
export function otherNamesOf(host: string, userHome: string): string[] {
  const hosts = hostNamesIn(linesOf(join(userHome, '.ssh', 'config'), userHome));
  const real = hosts.find(({ pattern }) => matches(pattern, host))?.hostName ?? host;
  const aliases = hosts.filter(({ pattern, hostName }) => hostName === real && !/[*?!]/.test(pattern));
  return [...new Set([real, ...aliases.map(({ pattern }) => pattern)])].filter((name) => name !== host);
}

/** Each line as its words. `Include` is followed one file deep. */
function linesOf(file: string, userHome: string, included = false): string[][] {
  return textOf(file)
    .split('\n')
    .flatMap((line) => {
      const [keyword = '', ...values] = line.replace(/#.*/, '').match(/[^\s="]+/g) ?? [];
      if (keyword.toLowerCase() !== 'include' || included) return [[keyword, ...values]];
      return values.flatMap((path) => filesOf(path, userHome)).flatMap((one) => linesOf(one, userHome, true));
    });
}

function filesOf(pattern: string, userHome: string): string[] {
  const path = resolve(userHome, '.ssh', pattern.replace(/^~\//, '../'));
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  return names.filter((name) => matches(basename(path), name)).map((name) => join(dirname(path), name));
}

function hostNamesIn(lines: string[][]): { pattern: string; hostName: string }[] {
  let patterns: string[] = [];
  return lines.flatMap((words) => {
    const [keyword, ...values] = words.map((word) => word.toLowerCase());
    if (keyword === 'host' || keyword === 'match') patterns = keyword === 'host' ? values : [];
    const [hostName] = values;
    const names = keyword === 'hostname' && hostName && !hostName.includes('%');
    return names ? patterns.map((pattern) => ({ pattern, hostName: plainHost(hostName) })) : [];
  });
}

function matches(pattern: string, name: string): boolean {
  const source = pattern.replace(/\W/g, (mark) => ({ '*': '.*', '?': '.' })[mark] ?? `\\${mark}`);
  return new RegExp(`^${source}$`).test(name);
}
