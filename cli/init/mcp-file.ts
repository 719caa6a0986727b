import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml, TomlError, stringify as toToml } from 'smol-toml';
import { z } from 'zod';
import { fieldsOf, listOf } from '../agents/json.js';
import type { SettingsFile } from '../agents/settings-files.js';
import { mcpServer } from '../launcher.js';
import { add, asJson, remove, tidied, valueAt } from './json-edit.js';

/** A server of our name that is started another way, such as a team's by its URL, is the user's own. */
export function mcpJsonFile(path: string, within: string[] = []): SettingsFile {
  const at = [...within, 'mcpServers', 'lessonloop'];
  const isOurs = (text: string): boolean => {
    const { command, args, env } = fieldsOf(valueAt(text, at));
    const plain = Object.keys(fieldsOf(env)).every((name) => name === 'LESSONLOOP_HOME');
    return (
      plain && /(?:\blessonloop|dist[\\/]cli[\\/]bin\.cjs) mcp$/.test([command, ...listOf(args)].join(' '))
    );
  };
  return {
    path,
    holds: 'MCP server',
    install(given, launcher) {
      const [text, server] = [asJson(given), mcpServer(launcher)];
      const existing = valueAt(text, at);
      if (existing === undefined) return add(text, at, server);
      return isOurs(text) && !isDeepStrictEqual(existing, server) ? add(remove(text, at), at, server) : text;
    },
    uninstall: (text) => (isOurs(asJson(text)) ? tidied(text, remove(text, at)) : text),
  };
}

export function mcpTomlFile(path: string, options: string[] = []): SettingsFile {
  const heading = '[mcp_servers.lessonloop] # Added by `lessonloop init`';
  const ours =
    /(?:\r?\n)?^\[mcp_servers\.lessonloop\] # Added by `lessonloop init`(?:\r?\n[\w.]+ = .*)*(?:\r?\n)?/m;
  // Where the file had no last line end, one must stay between it and what the user has added since.
  const uninstall = (text: string): string =>
    text.replace(ours, (table, at: number) =>
      /[^\n]$/.test(text.slice(0, at)) && /\S/.test(text.slice(at + table.length)) ? '\n' : '',
    );
  return {
    path,
    holds: 'MCP server',
    install(text, launcher) {
      const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
      const { env, ...server } = mcpServer(launcher, options);
      const home = env ? `env.${toToml(env).trim()}\n` : '';
      const table = `${heading}\n${toToml(server).trim()}\n${home}`.replaceAll('\n', eol);
      const rest = uninstall(text);
      if (serversIn(rest).lessonloop !== undefined || text.includes(table.trimEnd())) return text;
      const next = rest === '' ? table : rest + eol + table;
      serversIn(next); // An inline table of servers cannot be added to.
      return next;
    },
    uninstall,
  };
}

function serversIn(toml: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).catch({}).parse(parseToml(toml).mcp_servers);
  } catch (error) {
    throw error instanceof TomlError
      ? new Error(`line ${error.line} is not valid TOML, or leaves no room for [mcp_servers.lessonloop]`)
      : error;
  }
}
