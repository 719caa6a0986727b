import { parse, TomlError } from 'smol-toml';
import type { Manifest } from '../package.js';

export function parseToml({ lines }: Manifest): unknown {
  try {
    return parse(lines.join('\n'), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    // The library's message quotes the file, which may hold a secret.
    throw error instanceof TomlError ? new Error(`line ${error.line} is not valid TOML`) : error;
  }
}

/** The entries of a table. Anything else has none. */
export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => entriesOf(inner).find(([name]) => name === key)?.[1], value);
}

/** Cargo and Poetry write a dependency as its version, or as a table that may hold one. */
export const versionIn = (dependency: unknown): unknown => dig(dependency, 'version') ?? dependency;
