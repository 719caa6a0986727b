import type { Command } from 'commander';
import { homeFolder, readHomeFile } from '../../adapters/home.js';
import { createClient } from '../../clients/typescript/index.js';
import type { Health } from '../../domain/operations/health.js';
import { connectionFor } from '../connect.js';
import { eventsSetAside } from '../hook/spool.js';
import { columns, listCounts, report } from '../output.js';
import { setAsideFindings } from '../set-aside.js';

interface Status extends Health {
  url: string;
  temporalUiUrl: string | null;
}

export function addStatusCommand(program: Command): void {
  program
    .command('status')
    .description('show what is stored, what waits and what is failing')
    .action(async (_options, command: Command) => {
      const { url, token } = connectionFor(command, 'agent');
      const { health } = await createClient({ url, token, retries: 0 }).getHealth();
      const local = readHomeFile(homeFolder(), 'server.json');
      report(
        command,
        {
          url,
          temporalUiUrl: (local.url === url && local.temporalUiUrl) || null,
          ...health,
          eventsSetAside: eventsSetAside(homeFolder()) ?? null,
        },
        describe,
      );
    });
}

function describe(status: Status): string {
  const { url, temporalUiUrl, caller, temporal, pending, outbox, model } = status;
  const waiting = {
    'tasks for reflection': pending.reflection,
    'observations for the model': pending.distillation,
    'proposals for a reviewer': pending.proposals,
    'memories for a vector': status.search.unembedded,
    'messages for Temporal': outbox.backlog,
  };
  return columns([
    ['Server', `${url}, as ${caller.user} (${caller.role}) in ${caller.org}`],
    [
      'Temporal',
      temporal.reachable
        ? `up${temporalUiUrl ? `, with its UI at ${temporalUiUrl}` : ''}`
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

function describeSearch({ embeddings, failure }: Health['search']): string {
  if (!embeddings) return 'by keywords only; embeddings are off';
  return failure ? `by keywords only for now. ${failure}` : `by keywords and meaning, with ${embeddings}`;
}
