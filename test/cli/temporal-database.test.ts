import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { openLog } from '../../adapters/log.js';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { startOnUsableDatabase } from '../../adapters/temporal/schema.js';
import { dropFromSchema } from '../support/faults.js';
import { scratchFolder } from '../support/scratch.js';

test('a database that fits is kept, even from before its tables were noted, and a damaged one is set aside', async () => {
  const folder = scratchFolder();
  const database = join(folder, 'temporal.db');
  const options = {
    binary: inject('shared').binary,
    folder,
    log: openLog(join(folder, 'log'), 'warn'),
  };
  async function saidAtStart() {
    const said = [];
    await (await startOnUsableDatabase(options, (message) => said.push(message))).stop();
    return said.join();
  }
  expect(await saidAtStart()).toBe('');
  rmSync(join(folder, 'schema.json'));
  expect(await saidAtStart()).toBe('');
  expect(existsSync(`${database}.old`)).toBe(false);

  // This column stands late in a statement that is longer than a page.
  dropFromSchema('KeywordList03', database);
  expect(await saidAtStart()).toContain('has other tables');
  writeFileSync(database, readFileSync(database).subarray(0, 5_000));
  expect(await saidAtStart()).toContain('is damaged');
  expect(readFileSync(`${database}.old`)).toHaveLength(5_000);
});

test.runIf(process.platform === 'linux').each([
  ['temporal version 1.3.0 (Server 1.27.1, UI 2.36.0)', true],
  ['temporal version 0.10.7 (server 1.22.2) (ui 2.21.3)', false],
  ['temporal 2.0, a time tracker', false],
])('a program on the path that says "%s" is used: %s', async (version, used) => {
  const [path, cache] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(path, 'temporal'), `#!/bin/sh\necho '${version}'`, { mode: 0o755 });
  symlinkSync(inject('shared').binary, join(cache, 'temporal'));
  symlinkSync(cache, join(cache, 'lessonloop'));
  vi.stubEnv('PATH', path);
  vi.stubEnv('XDG_CACHE_HOME', cache);
  onTestFinished(vi.unstubAllEnvs);
  const said = [];
  const found = await findTemporal(undefined, (message) => said.push(message));
  expect(found).toBe(used ? join(path, 'temporal') : join(cache, 'lessonloop', 'temporal'));
  expect(said).toEqual(used ? [] : [expect.stringContaining('is not used')]);
});
