import type { Rows } from '../../adapters/database/database.js';
import { contest } from '../memory/contest.js';
import { lockScope } from '../memory/gate.js';
import { preferencesBeside } from '../memory/preference-clashes.js';
import { LIVE } from '../memory/read.js';
import { judgingDeadline, suspectsAmong } from '../memory/suspects.js';
import type { StoreWith } from '../store/deps.js';
import { transact } from '../store/write.js';
import { REFLECTION } from './learn.js';

/** Has the embedder and the model judge a scope's new preferences, which the write gate could not wait for. */
export async function contestNewPreferences(
  deps: StoreWith<'model'>,
  place: Pick<Rows.Memory, 'org' | 'scope'>,
): Promise<void> {
  if (!deps.embedder && !deps.model) return;
  const { queries } = deps.db;
  const where = { ...place, kind: 'preference' as const, key: null, mergePending: true, ...LIVE };
  const signal = judgingDeadline();
  for (const preference of await queries.memory.findMany({ where, orderBy: { updatedAt: 'desc' } })) {
    const others = (await preferencesBeside(queries, preference)).filter(
      ({ id }) => !preference.keptWith.includes(id),
    );
    const suspects = await suspectsAmong(deps, preference, others, signal);
    if (suspects.length === 0) continue;
    await transact(deps, async (work) => {
      await lockScope(work.tx, place);
      const asJudged = [preference, ...suspects].map(({ id, text }) => ({ id, text }));
      const rows = await work.tx.memory.findMany({ where: { ...place, ...LIVE, OR: asJudged } });
      const own = rows.find(({ id }) => id === preference.id);
      if (own)
        await contest(
          work,
          own,
          rows.filter((row) => row !== own),
          REFLECTION,
        );
    });
  }
}
