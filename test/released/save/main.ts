import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packagePath } from '../../../adapters/package-path.js';
import * as workflows from '../../../workflows/index.js';
import { scratchFolder } from '../../support/scratch.js';
import { saveData } from './data.js';
import { recordHistories } from './histories.js';

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

function textOf(file) {
  const bytes = readFileSync(file);
  const text = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return text.replace(/(?<="data": ?")[^"]+/g, (payload) => Buffer.from(payload, 'base64').toString());
}

test(`saves what ${version} leaves behind`, async () => {
  const draft = scratchFolder();
  mkdirSync(join(draft, 'histories'));
  const histories = await recordHistories();
  const typeOf = (history) =>
    JSON.parse(history).events[0].workflowExecutionStartedEventAttributes.workflowType.name;
  expect(new Set(histories.map(([, history]) => typeOf(history)))).toEqual(new Set(Object.keys(workflows)));
  for (const [name, history] of histories)
    writeFileSync(join(draft, 'histories', `${name}.json.gz`), gzipSync(history, { level: 9 }));
  await saveData(draft);

  const places = [tmpdir(), homedir(), dirname(packagePath('package.json'))].map((folder) => `${folder}/`);
  for (const path of readdirSync(draft, { recursive: true })) {
    const file = join(draft, path);
    const text = statSync(file).isFile() ? textOf(file) : '';
    const local = [...places, `@${hostname()}`, '127.0.0.1'].filter((name) => text.includes(name));
    expect(local, `${path} names this machine`).toEqual([]);
  }
  const folder = packagePath('test/released', version);
  rmSync(folder, { recursive: true, force: true });
  cpSync(draft, folder, { recursive: true });
});
