import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { openLog, STDERR } from '../../adapters/log.js';
import { startDevServer } from '../../adapters/temporal/dev-server.js';
import { scratchFolder } from '../support/scratch.js';

const TAKEN = 'bind: address already in use';

/** Temporal's CLI, whose first starts end as they do when the port of its UI is taken. */
function failingAtFirst(failures) {
  const folder = scratchFolder();
  const binary = join(folder, 'temporal');
  const script = `#!/bin/sh
    echo "$@" >> "$0.starts"
    [ $(wc -l < "$0.starts") -gt ${failures} ] && exec '${inject('shared').binary}' "$@"
    echo '${TAKEN}'
    exit 1`;
  writeFileSync(binary, script, { mode: 0o755 });
  return {
    start: () => startDevServer({ binary, folder, log: openLog(STDERR, 'error') }),
    uiPorts: () => readFileSync(`${binary}.starts`, 'utf8').match(/(?<=--ui-port )\d+/g),
  };
}

test('Temporal starts on other ports when it loses one', async () => {
  const temporal = failingAtFirst(1);
  const server = await temporal.start();
  onTestFinished(server.stop);
  expect(new URL(server.uiUrl).port).not.toBe(temporal.uiPorts()[0]);
  await expect.poll(async () => (await fetch(server.uiUrl)).status).toBe(200);
});

test('when Temporal never starts, the error gives its last words', async () => {
  const temporal = failingAtFirst(99);
  await expect(temporal.start()).rejects.toThrow(`ends with: ${TAKEN}`);
  expect(temporal.uiPorts()).toHaveLength(3);
});
