import type { Command } from 'commander';
import { randomText } from '../../adapters/crypto.js';
import type { Client } from '../../clients/typescript/index.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { plural } from '../../domain/text/clip.js';
import { connect } from '../connect.js';
import { type DemoTask, workOn } from '../demo/agent.js';
import { report, warn } from '../output.js';
import { runToEnd } from '../run-playbook.js';

interface Demo {
  project: string;
  first: DemoTask;
  lessons: Memory[];
  second: DemoTask;
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('watch a second task avoid the mistake of the first')
    .action(async (_options, command: Command) => {
      const client = await runningServer(command);
      const demo = await (client ? runDemo(client) : onTemporaryServer());
      report(command, demo, describe);
      if (failures(demo.second) > 0) process.exitCode = 1;
    });
}

/** The example has a project of its own each time, so it starts from nothing and touches no other. */
async function runDemo(client: Client): Promise<Demo> {
  const project = `demo-${randomText(4)}`;
  const first = await workOn(client, project, 'Check the basket total before the release');
  await runToEnd(client, 'reflection');
  const { memories: lessons } = await client.listMemories({ scope: projectScope(project) });
  const second = await workOn(client, project, 'Check that an empty basket has a total of zero');
  return { project, first, lessons, second };
}

async function runningServer(command: Command): Promise<Client | undefined> {
  try {
    const client = connect(command, 'operator');
    await client.getHealth();
    return client;
  } catch (error) {
    if (command.optsWithGlobals().url || process.env.LESSONLOOP_URL) throw error;
    return undefined;
  }
}

async function onTemporaryServer(): Promise<Demo> {
  warn('No server is running, so the demo starts a temporary one…');
  const { withTemporaryServer } = await import('../service/temporary-server.js');
  return withTemporaryServer(runDemo, { LESSONLOOP_EMBEDDINGS: 'off' });
}

const failures = ({ commands }: DemoTask): number => commands.filter(({ ok }) => !ok).length;

const indented = (text: string): string => text.replace(/^(?=.)/gm, '   ');

function transcript({ context, commands }: DemoTask): string {
  const runs = commands.map(
    ({ input, ok, said }) => `$ ${input}\n  ${ok ? 'ok' : 'FAILED'}${said ? `: ${said}` : ''}`,
  );
  return indented(`${context.text || 'Its context is empty.'}\n\n${runs.join('\n')}`);
}

function describe({ project, first, lessons, second }: Demo): string {
  return [
    `A scripted agent works twice in the project ${project}, each time in a fresh checkout.`,
    `1. The first task: ${first.title}`,
    transcript(first),
    `2. Lessonloop learns ${plural(lessons.length, 'lesson')} from it.`,
    `3. The second task: ${second.title}`,
    transcript(second),
    `The first task had ${plural(failures(first), 'failed command')}. The second had ${failures(second) || 'none'}.`,
  ].join('\n\n');
}
