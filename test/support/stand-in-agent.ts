import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './scratch.js';

const PROGRAM = `#!${process.execPath}
const fs = require('node:fs');
const note = (entry) => fs.appendFileSync(__dirname + '/runs', JSON.stringify(entry) + '\\n');
const { events = [], stderr = '', code = 0, delayMs = 0 } = JSON.parse(fs.readFileSync(__dirname + '/reply', 'utf8'));
const { argv, env, pid } = process;
note({ args: argv.slice(2), stdin: fs.readFileSync(0, 'utf8'), env, pid, cwd: process.cwd() });
setTimeout(() => {
  note({ ended: true });
  for (const event of events) console.log(JSON.stringify(event));
  console.error(stderr);
  process.exitCode = code;
}, delayMs);
`;

/** A folder for `PATH`, with a `claude` and a `codex` that print what `reply` was last given. */
export function standInAgents() {
  const bin = scratchFolder();
  for (const name of ['claude', 'codex']) writeFileSync(join(bin, name), PROGRAM, { mode: 0o755 });
  const file = join(bin, 'runs');
  const log = () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse) : []);
  return {
    bin,
    log,
    runs: () => log().filter(({ args }) => args),
    reply: (reply) => writeFileSync(join(bin, 'reply'), JSON.stringify(reply)),
  };
}

/** What each program prints for an answer that cost 1,020 tokens. test/agents/ holds these against the real ones. */
export const ANSWERS = {
  'claude-code': (answer) => [
    {
      type: 'result',
      is_error: false,
      structured_output: answer,
      usage: { input_tokens: 400, cache_read_input_tokens: 600, output_tokens: 20, service_tier: 'standard' },
    },
  ],
  codex: (answer) => [
    { type: 'item.completed', item: { type: 'agent_message', text: JSON.stringify(answer) } },
    { type: 'turn.completed', usage: { input_tokens: 1_000, cached_input_tokens: 600, output_tokens: 20 } },
  ],
};
