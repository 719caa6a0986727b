import type { Command } from 'commander';
import type { Health } from '../../domain/health.js';
import type { MemoryHealth } from '../../domain/memory-health.js';
import { problemsOf } from '../../domain/problems.js';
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
        [...measures(memoryHealth), ...operation(health, vault)].join('\n\n'),
      );
    });
}

function section(heading: string, rows: (string | number)[][], header?: string[]): string {
  const body = rows.length > 0 ? columns(header ? [header, ...rows] : rows) : 'None.';
  return `${heading}\n${body.replace(/^/gm, '  ')}`;
}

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
      : `${Math.round(rate * 100)}%: ${used} used of ${returned} given`;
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
      mostRetrieved.map(({ id, retrievals, title }) => [retrievals, id, clip(title, 70)]),
    ),
    section(
      `Stale for ${span}: ${stale.count}`,
      stale.memories.map(({ id, lastRetrievedAt, title }) => [
        lastRetrievedAt?.slice(0, 10) ?? 'never',
        id,
        clip(title, 70),
      ]),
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
      `Contradictions: ${contradictions.contested} contested, ${plural(contradictions.vaultConflicts, 'vault conflict')}`,
      contradictions.memories.map(({ id, scope, title }) => [id, scope, clip(title, 70)]),
    ),
  ];
}

function operation(health: Health, vault: VaultStatus): string[] {
  const { lastRuns, outbox, model } = health;
  return [
    section(
      'Last runs',
      lastRuns.map(({ playbook, status, endedAt, createdAt, error }) => [
        playbook,
        status,
        endedAt ?? createdAt,
        error ?? '',
      ]),
    ),
    columns([
      ['Outbox', `${outbox.backlog} waiting, ${outbox.parked} parked`],
      ['Model', model ? `${model.tokensToday} of ${model.dailyBudget} tokens spent today` : 'none'],
    ]),
    section(
      'Problems',
      problemsOf(health, vault).map(({ where, message, since }) => [
        where,
        since ? `${message} (since ${since})` : message,
      ]),
    ),
  ];
}
