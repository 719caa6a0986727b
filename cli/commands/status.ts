import type { Command } from 'commander';
import { homeFolder, readHomeFile, type Sleep, sameServer } from '../../adapters/home.js';
import { createClient } from '../../clients/typescript/index.js';
import type { Health } from '../../domain/operations/health.js';
import { connectionFor } from '../connect.js';
import { eventsSetAside } from '../hook/spool.js';
import { columns, listCounts, report } from '../output.js';
import { serverProcess } from '../service/background.js';
import { setAsideFindings } from '../set-aside.js';

interface Status extends Health {
  url: string;
  temporalUiUrl: string | null;
  asleep: Pick<Sleep, 'since' | 'until'> | null;
}

export function addStatusCommand(program: Command): void {
  program
    .command('status')
    .description('show what is stored, what waits and what is failing')
    .action(async (_options, command: Command) => {
      const { url, token } = connectionFor(command, 'agent');
      const local = readHomeFile(homeFolder(), 'server.json');
      const isOwn =
        local.url && sameServer(url, local.url) && serverProcess(homeFolder()) === local.asleep?.supervisor;
      const asleep = isOwn ? local.asleep : undefined;
      const known = token === local.agentToken ? asleep?.health : undefined;
      const health = known ?? (await createClient({ url, token, retries: 0 }).getHealth()).health;
      report(
        command,
        {
          url,
          temporalUiUrl: (local.url === url && local.temporalUiUrl) || null,
          asleep: known && asleep ? { since: asleep.since, until: asleep.until } : null,
          ...health,
          eventsSetAside: eventsSetAside(homeFolder()) ?? null,
        },
        describe,
      );
    });
}

function describe(status: Status): string {
  const { url, temporalUiUrl, asleep, caller, temporal, pending, outbox, model } = status;
  const waiting = {
    'tasks for reflection': pending.reflection,
    'observations for the model': pending.distillation,
    'proposals for a reviewer': pending.proposals,
    'memories for a vector': status.search.unembedded,
    'messages for Temporal': outbox.backlog,
  };
  return columns([
    ['Server', `${url}, as ${caller.user} (${caller.role}) in ${caller.org}`],
    ...(asleep ? [['Asleep', describeSleep(asleep)]] : []),
    [
      'Temporal',
      temporal.reachable
        ? `${asleep ? 'asleep' : 'up'}${temporalUiUrl ? `, with its UI at ${temporalUiUrl}` : ''}`
        : 'away; workflows catch up when it returns',
    ],
    [
      'Model',
      model
        ? `${model.name}, ${model.tokensToday} of ${model.dailyBudget} tokens spent today`
        : 'none; lessons are drawn without one',
    ],
    ['Search', describeSearch(status.search)],
    ['Tasks', listCounts(status.tasks)],
    ['Memories', listCounts(status.memories)],
    ['Waiting', listCounts(waiting)],
    ...status.lastRuns.map((run) => [
      'Last run',
      `${run.playbook} ${run.status}, ${run.endedAt ?? run.createdAt}`,
    ]),
    ...status.diagnoses.map(({ part, message, firstAt }) => [
      'Failing',
      `${part}, since ${firstAt}: ${message}`,
    ]),
    ...setAsideFindings(homeFolder(), status).map(({ part, message, mend }) => [part, `${message} ${mend}`]),
  ]);
}

function describeSleep({ since, until }: Pick<Sleep, 'since' | 'until'>): string {
  return `since ${since}. It sleeps until the next request${until ? `, or until work falls due at ${until}` : ''}.`;
}

function describeSearch({ embeddings, failure }: Health['search']): string {
  if (!embeddings) return 'by keywords only; embeddings are off';
  return failure ? `by keywords only for now. ${failure}` : `by keywords and meaning, with ${embeddings}`;
}
