import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { type Background, backgroundOf, Profile } from '../../domain/learning/background.js';
import { Episode, type TaskEpisode } from '../../domain/learning/episode.js';

/** A lesson is drawn from this many of the latest observations, so its cost is flat and it follows the project. */
const WINDOW = 100;
/** This many tasks show what is ordinary in a project. */
export const PROFILES = 50;

/** Oldest first. */
export function latestObservations(
  queries: Queries,
  where: Prisma.ObservationWhereInput,
  count = WINDOW,
): Promise<Rows.Observation[]> {
  return queries.observation.findMany({ where, orderBy: { id: 'asc' }, take: -count });
}

/** The observations behind a lesson, which is filed under their signature or under their family. */
export const observationsUnder = (signature: string): Prisma.ObservationWhereInput => ({
  OR: [{ signature }, { family: signature }],
});

export type ProjectEpisode = TaskEpisode & Pick<Rows.Observation, 'id' | 'project' | 'user' | 'agentType'>;

export const episodesOf = (rows: Rows.Observation[]): ProjectEpisode[] =>
  rows.map(({ detail, taskId, id, project, user, agentType }) => ({
    ...Episode.parse(detail),
    taskId,
    id,
    project,
    user,
    agentType,
  }));

export async function profilesOf(queries: Queries, org: string, project: string): Promise<Profile[]> {
  const rows = await latestObservations(queries, { org, project, family: 'profile' }, PROFILES);
  return rows.map(({ detail }) => Profile.parse(detail));
}

export const backgroundFor = async (queries: Queries, org: string, project: string): Promise<Background> =>
  backgroundOf(await profilesOf(queries, org, project));
