// A task gets all of its user's preferences, so they are compared as closely as rules are. No one is there to ask as one
// is saved, so a clash marks both as contested.
import type { Queries, Rows } from '../../adapters/database/database.js';
import { type Limits, overlaps } from '../../domain/memory/reach.js';
import { seemOpposed, stanceOf } from '../../domain/rules/opposition.js';
import { LIVE } from './read.js';

type Preference = Limits & Pick<Rows.Memory, 'org' | 'scope' | 'project' | 'text'> & { id?: string };

/** The user's other preferences that can reach one task with this one. */
export async function preferencesBeside(queries: Queries, preference: Preference): Promise<Rows.Memory[]> {
  const { org, scope, project, id } = preference;
  const others = await queries.memory.findMany({
    where: {
      org,
      scope,
      kind: 'preference',
      key: null,
      ...LIVE,
      ...(project && { OR: [{ project: null }, { project }] }),
    },
    orderBy: { createdAt: 'desc' },
  });
  return others.filter((other) => other.id !== id && overlaps(preference, other));
}

export async function opposedPreferences(queries: Queries, preference: Preference): Promise<Rows.Memory[]> {
  const stance = stanceOf(preference.text);
  return (await preferencesBeside(queries, preference)).filter(({ text }) =>
    seemOpposed(stance, stanceOf(text)),
  );
}
