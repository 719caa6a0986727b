import { execFile } from 'node:child_process';
import { cp, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../adapters/package-path.js';
import type { Client } from '../../clients/typescript/index.js';
import type { Context } from '../../domain/context/context.js';

const CHECK = 'checks/basket.js';

export interface DemoTask {
  id: string;
  title: string;
  context: Context;
  commands: { input: string; ok: boolean; said: string }[];
}

/**
 * A scripted agent in a fresh copy of the example project. It really runs its commands, and knows only
 * what its context tells it: it first runs any script named there, and explores when the check fails.
 */
export async function workOn(client: Client, project: string, title: string): Promise<DemoTask> {
  const cwd = await realpath(await mkdtemp(join(tmpdir(), 'lessonloop-demo-')));
  const { task, context } = await client.startTask({ project, agentType: 'coding', title });
  const { id } = task;
  const commands: DemoTask['commands'] = [];
  const run = async (script: string): Promise<DemoTask['commands'][number]> => {
    const { ok, output } = await runNode(script, cwd);
    const command = { input: `node ${script}`, ok, said: gist(output, cwd) };
    await client.recordActions({ id, actions: [{ tool: 'bash', input: command.input, cwd, ok, output }] });
    commands.push(command);
    return command;
  };

  try {
    await cp(packagePath('examples/demo'), cwd, { recursive: true });
    const scripts = (await readdir(join(cwd, 'scripts'))).map((name) => `scripts/${name}`);
    for (const script of scripts.filter((known) => context.text.includes(known))) await run(script);

    let check = await run(CHECK);
    for (const script of check.ok ? [] : scripts) {
      const lesson = 'the checks import generated files, which a fresh checkout lacks';
      await client.recordAttempt({
        id,
        tried: `running \`${check.input}\` straight away`,
        result: check.said,
        lesson,
        passed: false,
      });
      await run(script);
      check = await run(CHECK);
      await client.recordAttempt({
        id,
        tried: `running \`node ${script}\` first`,
        result: check.said,
        lesson: '',
        passed: check.ok,
      });
    }
    await client.completeTask({ id, outcome: check.ok ? 'succeeded' : 'failed' });
    return { id, title, context, commands };
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

function runNode(script: string, cwd: string): Promise<{ ok: boolean; output: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [script], { cwd }, (error, stdout, stderr) =>
      resolve({ ok: error === null, output: stdout + stderr }),
    );
  });
}

function gist(output: string, cwd: string): string {
  const line = /^\w*Error\b.*?: (.*?)(?: imported from .*)?$/m.exec(output)?.[1] ?? output.trim();
  return line.replaceAll(`${cwd}/`, '');
}
