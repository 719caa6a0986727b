import type { Queries, Rows } from '../../adapters/database/database.js';
import { Excerpts } from '../../domain/actions/excerpts.js';
import { Reading, readAction } from '../../domain/actions/reading.js';
import { type StoredAction, type TracedAction, tracer } from '../../domain/actions/trace.js';
import type { Verdict } from '../../domain/actions/verdict.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { Deps } from '../store/deps.js';

/** Reading more in one step would hold up agents' requests. */
const PAGE = 100;

/** All the actions that a task still has. However many they are, other work goes on meanwhile. */
export async function traceOf({ db }: Pick<Deps, 'db'>, { org, id }: Ref): Promise<TracedAction[]> {
  const trace: TracedAction[] = [];
  const traced = tracer();
  for (let more = true; more; ) {
    const rows = await db.queries.action.findMany({
      where: { org, taskId: id, position: { gt: trace.at(-1)?.position } },
      orderBy: { position: 'asc' },
      take: PAGE,
    });
    trace.push(...rows.map(storedAction).map(traced));
    more = rows.length === PAGE;
  }
  return trace;
}

/** A task's latest actions, few enough to read within a transaction. */
export async function latestActions(tx: Queries, task: Rows.Task, count: number): Promise<TracedAction[]> {
  const rows = await tx.action.findMany({
    where: { org: task.org, taskId: task.id, position: { gte: task.actionCount - count } },
    orderBy: { position: 'asc' },
  });
  return rows.map(storedAction).map(tracer());
}

function storedAction(row: Rows.Action): StoredAction {
  const { tool, input, cwd, ok, position, at } = row;
  const tokens = (row.inputTokens ?? 0) + (row.outputTokens ?? 0);
  const excerpts = Excerpts.parse(row.excerpts ?? {});
  return { tool, input, cwd, ok, position, at, tokens, excerpts, ...resultOf(row) };
}

/** Of an action that 0.1.0 stored, the input and one line of a failure are all that there is to read. */
function resultOf(row: Rows.Action): Reading & { verdict: Verdict } {
  const reading = Reading.parse(row.reading);
  if (row.verdict !== null) return { ...reading, verdict: row.verdict };
  const { tool, input, cwd, ok, excerpt } = row;
  const { verdict, edited, written } = readAction({
    tool,
    input,
    ok,
    cwd: cwd ?? undefined,
    output: excerpt ?? undefined,
  });
  return verdict === 'void'
    ? { verdict, edited, written, diagnostics: [] }
    : { ...reading, verdict: ok === false ? 'failed' : verdict, edited, written };
}
