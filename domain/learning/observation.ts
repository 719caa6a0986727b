import { z } from 'zod';
import type { TracedAction } from '../actions/trace.js';
import { Profile, profileOf } from './background.js';
import { Episode } from './episode.js';
import { episodesIn } from './episodes.js';
import { Baseline, baselinesIn, Habit, habitsIn } from './routines.js';

export const Detail = z.discriminatedUnion('kind', [Episode, Habit, Baseline, Profile]);
export type Detail = z.infer<typeof Detail>;

export const ObservationKind = z.enum(Detail.options.map(({ shape }) => shape.kind.value));
export type ObservationKind = z.infer<typeof ObservationKind>;

/** Something that reflection saw in one task. Those of one family are weighed together. */
export interface Observation {
  signature: string;
  family: string;
  detail: Detail;
}

export function observationsIn(trace: TracedAction[]): Observation[] {
  const under = (signature: string, detail: Detail): Observation => ({
    signature,
    family: signature,
    detail,
  });
  const episodes = episodesIn(trace);
  // What cured a failure is that failure's lesson.
  const isCure = ({ tool, command }: Habit): boolean =>
    episodes.some(({ cure, changes }) =>
      changes.some(({ kind, key }) => key === tool || (kind !== 'first' && cure === command)),
    );
  const routines = [...habitsIn(trace).filter((habit) => !isCure(habit)), ...baselinesIn(trace)];
  return [
    ...episodes.map((detail) => ({
      signature: detail.diagnostic.signature,
      family: detail.diagnostic.family,
      detail,
    })),
    ...routines.map((detail) => under(`${detail.kind}:${detail.tool}`, detail)),
    ...(trace.length > 0 ? [under('profile', profileOf(trace))] : []),
  ];
}
