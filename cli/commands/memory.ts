import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import { MemoryFilter } from '../../domain/contract/memory.js';
import { type Admission, type ExpandedMemory, type Memory, NewMemory } from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { clip, oneLine, plural } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { citationFor, surroundingProject } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

export function addMemoryCommands(program: Command): void {
  addWriting(program);
  addBrowsing(program.command('memory').description('list, expand, correct and restore memories'));
}

interface RememberOptions {
  scope?: string;
  project?: string;
  kind?: string;
  tag?: string[];
  path?: string[];
  cite?: string[];
}

function addWriting(program: Command): void {
  program
    .command('remember <text>')
    .description("write a memory; typed in a terminal it is a person's word, otherwise it goes on trial")
    .option(
      '-p, --project <id>',
      "the project that it is about (default: this checkout's, except for a preference)",
    )
    .option(
      '--scope <scope>',
      'user:NAME, project:ID, agent-type:NAME or org (default: the project, else you)',
    )
    .option('--kind <kind>', 'insight, fact, preference or procedure')
    .option('--key <key>', 'makes it a fact, whose new value replaces the old')
    .option('--title <text>')
    .option('--domain <name>', 'its field, such as azure; with --key, its subject for `share export`')
    .option('--tag <tag>', 'may be repeated', repeated)
    .option('--path <glob>', 'limits it to these files; may be repeated', repeated)
    .option('--cite <reference>', 'a file:line, issue or commit; may be repeated', repeated)
    .action(
      async (
        text: string,
        { tag: tags, path: paths, cite: citations, ...options }: RememberOptions,
        command: Command,
      ) => {
        const client = connect(command, 'whoever');
        const memory = parseInput(NewMemory, {
          ...options,
          text,
          tags,
          paths,
          citations: citations?.map(citationFor),
          ...(await placeFor(client, options)),
        });
        report(command, await client.remember(memory), admitted);
      },
    );
  program
    .command('forget <id>')
    .description('hide a memory at once, and bar its return')
    .option('--purge', 'erase its text now, with no undo')
    .action(async (id: string, { purge }: { purge?: boolean }, command: Command) => {
      const reply = await connect(command, 'whoever').forgetMemory({ id, purge: purge ? 'true' : undefined });
      report(command, reply, () =>
        purge
          ? `Forgot and erased ${id}.`
          : `Forgot ${id}. For 7 days, \`memory restore ${id}\` undoes this.`,
      );
    });
}

/** A preference is its user's even when it is about one project. */
async function placeFor(
  client: Client,
  { scope, project, kind }: RememberOptions,
): Promise<{ scope: string; project?: string }> {
  if (scope) return { scope, project };
  const about = project ?? surroundingProject();
  if (about && kind !== 'preference') return { scope: projectScope(about), project: undefined };
  return { scope: userScope((await client.getHealth()).health.caller.user), project };
}

function addBrowsing(memory: Command): void {
  memory
    .command('list', { isDefault: true })
    .description('list memories, newest first')
    .option('--scope <scope>')
    .option('--kind <kind>')
    .option('--status <status>')
    .option('--limit <count>', 'how many', wholeNumber, 100)
    .action(async (filter: object, command: Command) => {
      const reply = await connect(command, 'whoever').listMemories(parseInput(MemoryFilter, filter));
      report(command, reply, ({ memories }) => memories.map(brief).join('\n\n') || 'No memories.');
    });
  memory
    .command('show <id>')
    .description('show a memory with its sources and revisions')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'whoever').expandMemory({ id }), ({ memory }) =>
        expanded(memory),
      );
    });
  memory
    .command('correct <id> <text>')
    .description('rewrite a memory under its id')
    .option('--reason <text>')
    .action(async (id: string, text: string, options: { reason?: string }, command: Command) => {
      report(
        command,
        await connect(command, 'whoever').correctMemory({ id, text, ...options }),
        ({ memory }) => brief(memory),
      );
    });
  memory
    .command('restore <id>')
    .description('undo forgetting')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'person').restoreMemory({ id }), ({ memory }) => brief(memory));
    });
}

function heading({ id, scope, kind, status, contested, taskCount }: Memory): string {
  return [id, scope, kind, status, contested && 'contested', taskCount > 0 && plural(taskCount, 'task')]
    .filter(Boolean)
    .join('  ');
}

export function brief(memory: Memory): string {
  return `${heading(memory)}\n  ${clip(oneLine(memory.key ? `${memory.key}: ${memory.text}` : memory.text), 600)}`;
}

const RESULTS: Record<Admission['result'], string> = {
  created: 'Remembered.',
  duplicate: 'This was already known.',
  contested: 'Remembered, but it contradicts another memory. A reviewer settles which holds.',
  replaced: 'Replaced the earlier value.',
};

function admitted({ memory, result }: Admission): string {
  return `${RESULTS[result]}\n${brief(memory)}`;
}

function expanded(memory: ExpandedMemory): string {
  const sources = memory.sources.map(({ type, id }) => [`  ${type}`, id]);
  const revisions = memory.revisions.map(({ number, createdAt, actor, reason }) => [
    `  ${number}`,
    createdAt,
    actor,
    reason,
  ]);
  const blocks = [
    heading(memory),
    memory.text,
    `Sources\n${columns(sources)}`,
    `Revisions\n${columns(revisions)}`,
    `To verify: ${memory.howToVerify}`,
  ];
  return blocks.join('\n\n');
}
