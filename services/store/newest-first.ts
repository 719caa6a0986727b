import { Refusal } from '../../domain/errors.js';

type Time = 'createdAt' | 'decidedAt' | 'forgottenAt';

interface NewestFirst {
  where: { OR?: { createdAt?: Date | { lt: Date }; id?: { lt: string } }[] };
  orderBy: { createdAt?: 'desc'; id?: 'desc' }[];
  cursorOf(row: { id: string } & { [time in Time]?: Date | null }): string;
}

/** Pages a table by time and id, which holds even when the row that a cursor came from has since changed. */
export function newestFirst(cursor: string | undefined, time: Time = 'createdAt'): NewestFirst {
  const [, ms, id] = /^(\d{1,14})-(\w+)$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && !id) throw new Refusal('INVALID', 'cursor: is not one that this list gave');
  const at = new Date(Number(ms));
  return {
    where: id ? { OR: [{ [time]: { lt: at } }, { [time]: at, id: { lt: id } }] } : {},
    orderBy: [{ [time]: 'desc' }, { id: 'desc' }],
    cursorOf: (row) => `${row[time]?.getTime()}-${row.id}`,
  };
}
