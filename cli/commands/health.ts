import type { Command } from 'commander';
import type { MemoryHealth } from '../../domain/measures/memory-health.js';
import type { Health } from '../../domain/operations/health.js';
import { problemsOf, retryAdvice } from '../../domain/operations/problems.js';
import { PlaybookName } from '../../domain/playbooks.js';
import { clip, plural } from '../../domain/text/clip.js';
import type { VaultStatus } from '../../domain/vault/status.js';
import { wholeNumber } from '../arguments.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

const SHOWN_SCOPES = 20;

export function addHealthCommand(program: Command): void {
  program
    .command('health')
    .description('show how memory is used, and how the playbooks are doing')
    .option('--days <count>', 'how long unused is stale, and the span of the measures', wholeNumber, 30)
    .action(async ({ days }: { days: number }, command: Command) => {
      const client = connect(command, 'whoever');
      const data = {
        ...(await client.getMemoryHealth({ days })),
        ...(await client.getHealth()),
        ...(await client.getVault()),
      };
      report(command, data, ({ memoryHealth, health, vault }) =>
        [...measures(memoryHealth), ...operation(health, vault, memoryHealth)].join('\n\n'),
      );
    });
}

/** With no rows, it takes one line. */
function section(heading: string, rows: (string | number)[][], header?: string[]): string {
  if (rows.length === 0) return `${heading}: none`;
  const cells = rows.map((row) => row.map((cell) => cell.toLocaleString('en')));
  return `${heading}\n${columns(header ? [header, ...cells] : cells).replace(/^/gm, '  ')}`;
}

const counted = (name: string, count: number): string =>
  count > 0 ? `${name}: ${count.toLocaleString('en')}` : name;

function measures({
  days,
  scopes,
  mostRetrieved,
  stale,
  growth,
  hitRate,
  contradictions,
}: MemoryHealth): string[] {
  const span = plural(days, 'day');
  const rate = ({ used, returned, rate }: MemoryHealth['hitRate']['search']): string =>
    rate === null
      ? 'nothing was given to a task'
      : `${Math.round(rate * 100)}%: ${used.toLocaleString('en')} used of ${returned.toLocaleString('en')} given`;
  return [
    section(
      `Scopes${scopes.length > SHOWN_SCOPES ? `, the largest of ${scopes.length}` : ''}`,
      scopes
        .slice(0, SHOWN_SCOPES)
        .map(({ scope, memories, files, vectors }) => [scope, memories, files, vectors]),
      ['Scope', 'Memories', 'Files', 'Vectors'],
    ),
    section(
      `Most retrieved in ${span}`,
      mostRetrieved.map(({ id, retrievals, title }) => [retrievals, id, clip(title, 80)]),
      ['Times', 'Memory', ''],
    ),
    section(
      counted(`Stale for ${span}`, stale.count),
      stale.memories.map(({ id, lastRetrievedAt, title }) => [
        lastRetrievedAt?.slice(0, 10) ?? 'never',
        id,
        clip(title, 80),
      ]),
      ['Last retrieved', 'Memory', ''],
    ),
    section(
      'New memories',
      growth.map(({ week, agentType, memories }) => [week, agentType ?? '(no task)', memories]),
      ['Week of', 'Agent type', 'Memories'],
    ),
    section(`Hit rate in ${span}`, [
      ['All lessons', rate(hitRate)],
      ['Search results', rate(hitRate.search)],
    ]),
    section(
      counted('Contested memories', contradictions.contested),
      contradictions.memories.map(({ id, scope, title }) => [id, scope, clip(title, 80)]),
    ),
  ];
}

function lastRunOf({ lastRuns }: Health, name: PlaybookName): string[] {
  const run = lastRuns.find(({ playbook }) => playbook === name);
  if (!run) return [name, 'has not run', '', ''];
  const at = `${(run.endedAt ?? run.createdAt).slice(0, 16).replace('T', ' ')} UTC`;
  return [name, run.status, at, run.error ?? ''];
}

function operation(health: Health, vault: VaultStatus, { contradictions }: MemoryHealth): string[] {
  const { outbox, pending, model } = health;
  const spend =
    model && `${model.tokensToday.toLocaleString('en')} of ${plural(model.dailyBudget, 'token')} spent today`;
  return [
    section(
      'Last runs',
      PlaybookName.options.map((name) => lastRunOf(health, name)),
    ),
    section('System', [
      ['Reflection', `${plural(pending.reflection, 'task')} waiting`],
      ['Outbox', `${outbox.backlog} waiting, ${outbox.parked} set aside`],
      [
        'Vault',
        `${plural(vault.errors.length, 'error')}, ${plural(contradictions.vaultConflicts, 'conflict')}`,
      ],
      ['Model', spend ?? 'none is configured, so nothing is spent'],
    ]),
    section(
      'Problems',
      problemsOf(health, vault).map((problem) => [
        problem.where,
        [problem.message, problem.since && `(since ${problem.since})`, retryAdvice(problem)]
          .filter(Boolean)
          .join(' '),
      ]),
    ),
  ];
}
