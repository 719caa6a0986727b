import { Refusal } from '../../domain/errors.js';

interface Dated {
  id: string;
  createdAt: Date;
}

interface NewestFirst {
  where: { OR?: [{ createdAt: { lt: Date } }, { createdAt: Date; id: { lt: string } }] };
  orderBy: [{ createdAt: 'desc' }, { id: 'desc' }];
  cursorOf(row: Dated): string;
}

/** Pages a table by time and id, which holds even when the row that a cursor came from has since changed. */
export function newestFirst(cursor: string | undefined): NewestFirst {
  const [, ms, id] = /^(\d{1,14})-(\w+)$/.exec(cursor ?? '') ?? [];
  if (cursor !== undefined && !id) throw new Refusal('INVALID', 'cursor: is not one that this list gave');
  const createdAt = new Date(Number(ms));
  return {
    where: id ? { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] } : {},
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    cursorOf: (row) => `${row.createdAt.getTime()}-${row.id}`,
  };
}
