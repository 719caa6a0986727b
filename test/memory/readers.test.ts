// If a fingerprint differs, read domain/memory/tombstone/versions.ts. Never change one that stands here.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { sha256 } from '../../adapters/crypto.js';
import { packagePath } from '../../adapters/package-path.js';
import { sensesOf } from '../../adapters/senses.js';
import { exactForm } from '../../domain/memory/tombstone/reader-1/index.js';
import { LIVE_VERSION, liveReader, releasedReaders } from '../../domain/memory/tombstone/versions.js';
import { PROBES } from '../support/reader-probes.js';

const FINGERPRINTS = { 1: '2c66473bed11769d', 2: '0b4221aa0e4228d5', 3: 'e0d68569cfa56f27' };

const RELEASED = releasedReaders(sensesOf);
const FOLDER = packagePath('domain/memory/tombstone');

/** The files that `file` imports, however indirectly, and the strings in them, which hold their word lists. */
function sourcesOf(file, found = { files: new Set(), strings: [] }) {
  if (found.files.has(file)) return found;
  found.files.add(file);
  JSON.stringify(parseAst(readFileSync(file, 'utf8'), { lang: 'ts' }), (key, node) => {
    if (key === 'source' && node?.value?.startsWith('.')) {
      const imported = join(dirname(file), node.value.replace(/js$/, 'ts'));
      if (file.includes('/reader-') || !imported.includes('/reader-')) sourcesOf(imported, found);
    }
    if (key === 'source') return undefined;
    if (node?.type === 'TemplateElement') found.strings.push(node.value.raw);
    if (node?.type === 'Literal' && typeof node.value === 'string') found.strings.push(node.value);
    return node;
  });
  return found;
}

/** Of what a reader makes of the probes and of every word that its own source lists, and of which probes it equates. */
function fingerprint(reader, entry) {
  const listed = sourcesOf(join(FOLDER, entry))
    .strings.join(' ')
    .match(/[\p{L}\d_.-]+/gu);
  const sentences = [...new Set(listed)].sort().map((word) => `Cats ${word.replaceAll('_', ' ')} milk`);
  const traceOf = (text) => reader.trace(text, (word) => `#${word}`);
  const probes = PROBES.map(traceOf);
  const equated = probes.map((probe) => probes.map(({ reading }) => probe.isAmong([reading])));
  return sha256(JSON.stringify([probes, sentences.map(traceOf), equated])).slice(0, 16);
}

test('the live reader gives what its version has always given', () => {
  expect(RELEASED.has(LIVE_VERSION)).toBe(false);
  expect(
    fingerprint(liveReader, 'versions.ts'),
    'The reader has changed, so it needs a new version: see domain/memory/tombstone/versions.ts',
  ).toBe(FINGERPRINTS[LIVE_VERSION]);
});

test.each([...RELEASED])('reader %i is unchanged, and shares no code', (version, reader) => {
  const entry = `reader-${version}/index.ts`;
  expect(fingerprint(reader, entry)).toBe(FINGERPRINTS[version]);
  const outside = [...sourcesOf(join(FOLDER, entry)).files].filter(
    (file) => !file.includes(`/reader-${version}/`),
  );
  expect(outside).toEqual([join(FOLDER, 'reader.ts')]);
});

test('the exact form of a text is unchanged', () => {
  expect(sha256(PROBES.map(exactForm).join()).slice(0, 16)).toBe('aae1d974c9b1dbce');
});

test('the tombstones of every release have their reader', () => {
  const releases = readdirSync(packagePath('test/released')).filter((name) => /^\d/.test(name));
  const versions = releases.flatMap((release) => {
    const backup = gunzipSync(readFileSync(packagePath('test/released', release, 'backup.jsonl.gz')));
    const lines = backup
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const at = lines.findIndex(({ table }) => table === 'Tombstone');
    return Number(lines[at + 1][lines[at].columns.indexOf('reader')] ?? 1);
  });
  expect([...RELEASED.keys(), LIVE_VERSION]).toEqual(expect.arrayContaining(versions));
});
