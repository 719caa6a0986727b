import { z } from 'zod';
import { Name } from '../../domain/scopes.js';
import type { Entry, Format } from '../agents/transcripts/format.js';
import { pausedProjects } from '../checkout/known.js';

const Placed = z.looseObject({ id: z.string().optional().catch(undefined), project: Name });

/** A transcript's reader finds the project that it ran in. The person's choice then overrides that, and it is kept. */
export function placeable({ recognises, open }: Format): Format {
  return {
    recognises,
    open({ project, ...placement }, ...more) {
      const reader = open(placement, ...more);
      const place = (entry: Entry): Entry => {
        const record = project && 'record' in entry && Placed.safeParse(entry.record).data;
        return record ? { ...entry, record: { ...record, project }, ranIn: record.project } : entry;
      };
      return { take: (...line) => reader.take(...line).map(place), finish: () => reader.finish().map(place) };
    },
  };
}

/** Leaves out what ran in a project that is paused, or would go to one, and tells `onLeftOut` of each task. */
export async function* withoutPaused(
  home: string,
  entries: AsyncIterable<Entry>,
  onLeftOut: (id: string) => void,
): AsyncGenerator<Entry> {
  const paused = pausedProjects(home);
  for await (const entry of entries) {
    const record = paused.length > 0 && 'record' in entry && Placed.safeParse(entry.record).data;
    const isPaused =
      record &&
      'record' in entry &&
      [record.project, entry.ranIn ?? ''].some((project) => paused.includes(project));
    if (isPaused) onLeftOut(record.id ?? `line ${entry.line}`);
    else yield entry;
  }
}
