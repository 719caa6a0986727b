import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { FailureObservation } from '../../domain/reflection/observation.js';
import { type Move, readTrace } from '../../domain/reflection/trace.js';
import { keptActionOf } from '../tasks/actions.js';

/** A lesson is drawn from this many of the latest observations, so its cost is flat and it follows the project. */
const WINDOW = 200;

/** Oldest first. */
export function latestObservations(
  queries: Queries,
  where: Prisma.ObservationWhereInput,
): Promise<Rows.Observation[]> {
  return queries.observation.findMany({ where, orderBy: { id: 'asc' }, take: -WINDOW });
}

export const failuresIn = (rows: Rows.Observation[]): FailureObservation[] =>
  rows.map(({ detail }) => FailureObservation.parse(detail));

export async function traceOf(queries: Queries, { org, id }: Rows.Task): Promise<Move[]> {
  const actions = await queries.action.findMany({ where: { org, taskId: id }, orderBy: { position: 'asc' } });
  return readTrace(actions.map(keptActionOf));
}
