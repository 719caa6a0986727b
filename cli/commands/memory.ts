import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import { MemoryFilter } from '../../domain/contract/memory.js';
import { changeInWords, type TaskEpisode } from '../../domain/learning/episode.js';
import { costInWords, savingsInWords } from '../../domain/learning/savings.js';
import {
  type Admission,
  type ExpandedMemory,
  type Forgotten,
  type Memory,
  NewMemory,
  OVERRULED,
} from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { clip, oneLine, plural } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { citationFor, surroundingProject } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

export function addMemoryCommands(program: Command): void {
  addWriting(program);
  const memory = program.command('memory').description('browse, correct and review memories');
  addBrowsing(memory);
  addReviewing(memory);
}

interface Reasoned {
  reason?: string;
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
    .option('--replaces <id>', 'a memory that this corrects')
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
    .option(
      '--status <status>',
      'trial, proven, enforced, superseded, archived, forgotten or all (default: the first three)',
    )
    .option('--domain <name>')
    .option('--source-type <type>', 'who worded it, such as person, agent or reflection')
    .option('--contested', 'only those that another contradicts')
    .option('--tag <tag>')
    .option('--text <words>', 'only those that contain this')
    .option('--cursor <cursor>', 'where the last page ended')
    .option('--limit <count>', 'how many', wholeNumber, 100)
    .action(async (filter: object, command: Command) => {
      const reply = await connect(command, 'whoever').listMemories(parseInput(MemoryFilter, filter));
      report(
        command,
        reply,
        ({ memories, nextCursor }) =>
          [
            ...memories.map(brief),
            ...(nextCursor ? [`There are more: add --cursor ${nextCursor}`] : []),
          ].join('\n\n') || 'No memories.',
      );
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
    .command('episodes <id>')
    .description('show what a lesson has saved, and what failed, changed and passed in the tasks behind it')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'person').listEpisodes({ id }), ({ episodes, savings }) =>
        [savingsInWords(savings), ...episodes.map(describeEpisode)].join('\n\n'),
      );
    });
  memory
    .command('forgotten')
    .description('list what you may still restore, with its words')
    .option('--scope <scope>')
    .option('--cursor <cursor>', 'where the last page ended')
    .action(async (filter: { scope?: string; cursor?: string }, command: Command) => {
      report(command, await connect(command, 'person').listForgotten(filter), ({ forgotten, nextCursor }) => {
        const more = nextCursor ? [`There are more: add --cursor ${nextCursor}`] : [];
        return [...forgotten.map(describeForgotten), ...more].join('\n\n') || 'Nothing to restore.';
      });
    });
}

function addReviewing(memory: Command): void {
  const show = (command: Command, reply: { memory: Memory }): void =>
    report(command, reply, () => brief(reply.memory));
  memory
    .command('correct <id> <text>')
    .description('rewrite a memory under its id')
    .option('--reason <text>')
    .action(async (id: string, text: string, options: Reasoned, command: Command) => {
      show(command, await connect(command, 'whoever').correctMemory({ id, text, ...options }));
    });
  memory
    .command('move <id> <scope>')
    .description('move a memory to another scope')
    .option('--reason <text>')
    .action(async (id: string, scope: string, options: Reasoned, command: Command) => {
      show(command, await connect(command, 'person').correctMemory({ id, scope, ...options }));
    });
  memory
    .command('verify <id>')
    .description('vouch for a memory, which proves it')
    .option('--reason <text>')
    .action(async (id: string, options: Reasoned, command: Command) => {
      show(command, await connect(command, 'person').verifyMemory({ id, ...options }));
    });
  memory
    .command('archive <id>')
    .description('stop delivering a memory, until it is restored or met again')
    .option('--reason <text>')
    .action(async (id: string, options: Reasoned, command: Command) => {
      show(command, await connect(command, 'whoever').archiveMemory({ id, ...options }));
    });
  memory
    .command('restore <id>')
    .description('bring back a forgotten, archived or superseded memory')
    .action(async (id: string, _options, command: Command) => {
      const reply = await connect(command, 'person').restoreMemory({ id });
      report(command, reply, ({ memory }) =>
        memory.status === 'forgotten'
          ? `The text of ${id} is erased, but it may now be written again.`
          : brief(memory),
      );
    });
  memory
    .command('contradictions')
    .description('list the pairs of memories that cannot both hold')
    .option('--scope <scope>')
    .action(async (filter: { scope?: string }, command: Command) => {
      report(command, await connect(command, 'whoever').listContradictions(filter), ({ contradictions }) => {
        if (contradictions.length === 0) return 'No contradictions.';
        const pairs = contradictions.map(({ id, memories }) => [id, ...memories.map(brief)].join('\n'));
        return [...pairs, 'Settle one with `memory settle <id> --keep <memory id | both | neither>`.'].join(
          '\n\n',
        );
      });
    });
  memory
    .command('settle <id>')
    .description('say which side of a contradiction holds; the other is superseded')
    .requiredOption('--keep <side>', "a memory's id, both or neither")
    .option('--reason <text>')
    .action(async (id: string, options: Reasoned & { keep: string }, command: Command) => {
      const reply = await connect(command, 'person').settleContradiction({ id, ...options });
      report(command, reply, ({ memories }) => memories.map(brief).join('\n\n'));
    });
}

function heading({ id, scope, kind, status, contested, taskCount }: Memory): string {
  return [id, scope, kind, status, contested && 'contested', taskCount > 0 && plural(taskCount, 'task')]
    .filter(Boolean)
    .join('  ');
}

const gist = ({ key, text }: Pick<Memory, 'key' | 'text'>): string =>
  clip(oneLine(key ? `${key}: ${text}` : text), 600);

export function brief(memory: Memory): string {
  return `${heading(memory)}\n  ${gist(memory)}`;
}

function describeForgotten(memory: Forgotten): string {
  const { id, scope, kind, forgottenBy, restorableUntil } = memory;
  return `${id}  ${scope}  ${kind}  forgotten by ${forgottenBy}  until ${restorableUntil}\n  ${gist(memory)}`;
}

function describeEpisode({ taskId, call, excerpt, changes, hunks, cure, cost }: TaskEpisode): string {
  const changed = [...changes.map(changeInWords), ...unique(hunks.map(({ path }) => `Edited ${path}`))];
  const rows = Object.entries({ Failed: call, With: excerpt, Changed: changed.join('; '), Passed: cure });
  const told = rows.flatMap(([name, text]) => (text ? [[`  ${name}`, clip(oneLine(text), 200)]] : []));
  return `${taskId}  lost ${costInWords(cost)}\n${columns(told)}`;
}

const RESULTS: Record<Admission['result'], string> = {
  created: 'Remembered.',
  duplicate: 'This was already known.',
  contested: 'Remembered, but it contradicts another memory. A reviewer settles which holds.',
  replaced: 'Replaced the earlier value.',
};

function admitted({ memory, result, overruled }: Admission): string {
  return `${overruled ? OVERRULED : RESULTS[result]}\n${brief(memory)}`;
}

function expanded(memory: ExpandedMemory): string {
  const sources = memory.sources.map(({ type, id }) => [`  ${type}`, id]);
  const revisions = memory.revisions.map(({ number, createdAt, actor, reason }) => [
    `  ${number}`,
    createdAt,
    actor,
    reason,
  ]);
  const results = memory.results.map(({ taskId, result }) => [`  ${result}`, taskId]);
  const blocks = [
    heading(memory),
    memory.text,
    ...(memory.contradicts.length > 0 ? [`Contradicts ${memory.contradicts.join(', ')}`] : []),
    ...(results.length > 0 ? [`Results\n${columns(results)}`] : []),
    `Sources\n${columns(sources)}`,
    `Revisions\n${columns(revisions)}`,
    `To verify: ${memory.howToVerify}`,
  ];
  return blocks.join('\n\n');
}
