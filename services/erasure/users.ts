import { randomText } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { actorOf, Role } from '../../domain/access.js';
import type { Erased } from '../../domain/contract/access.js';
import { Refusal } from '../../domain/errors.js';
import { userScope } from '../../domain/scopes.js';
import { authorOf } from '../memory/change.js';
import type { Author } from '../memory/revisions.js';
import { requestScrub } from '../memory/scrub.js';
import type { StoreWith } from '../store/deps.js';
import { recountAll } from '../store/tallies.js';
import { markChanged } from '../store/vault-changes.js';
import { type Caller, firstReply, transact, type Work, write } from '../store/write.js';
import { endWorkflows, eraseTasks } from './tasks.js';
import { discard, withdrawEvidence } from './traces.js';

interface User {
  org: string;
  user: string;
}

const PAGE = 50;

/** Works in pages, so that others go on working. The tokens go last, so an erasure that was cut off can be asked for again. */
export async function eraseUser(
  deps: StoreWith<'temporal' | 'installation'>,
  caller: Caller,
  user: string,
): Promise<Erased> {
  const earlier = await firstReply<Erased>(deps.db.queries, caller.idempotency);
  if (earlier) return earlier;
  const who = { org: caller.org, user };
  const by = authorOf(caller, 'Its user was erased');
  await transact(deps, (work) => lockOut(work, caller, who));

  const erased = { tasks: 0, memories: 0 };
  for (let count = PAGE; count === PAGE; erased.memories += count)
    count = await transact(deps, (work) => discardPersonal(work, who, by));
  for (let count = PAGE; count === PAGE; erased.tasks += count) {
    const { tasks, memories } = await transact(deps, async (work) => {
      const tasks = await work.tx.$queryRaw<Rows.Task[]>`
        SELECT * FROM "Task" WHERE org = ${who.org} AND "user" = ${user} ORDER BY arrival LIMIT ${PAGE} FOR UPDATE`;
      return { tasks, memories: await eraseTasks(work, who.org, tasks, by) };
    });
    const followed = tasks.filter((task) => !task.imported && (!task.endedAt || task.outcomePending));
    await endWorkflows(
      deps,
      who.org,
      followed.map(({ id }) => id),
    );
    erased.memories += memories;
    count = tasks.length;
  }
  return write(deps, caller, async (work) => {
    await eraseRemarks(work, who);
    await rename(work, who, `erased-${randomText(6)}`);
    const tokens = await work.tx.token.findMany({ where: who });
    await work.tx.session.deleteMany({ where: { tokenId: { in: tokens.map(({ id }) => id) } } });
    await work.tx.token.deleteMany({ where: who });
    await recountAll(work.tx, who.org);
    await requestScrub(work.tx);
    return { ...erased, tokens: tokens.length };
  });
}

async function lockOut({ tx, now }: Work, caller: Caller, who: User): Promise<void> {
  if (who.user === caller.user) throw new Refusal('FORBIDDEN', 'Erasing yourself needs another admin.');
  const tokens = await tx.token.findMany({ where: who });
  if (tokens.length === 0) throw new Refusal('NOT_FOUND', `There is no user ${who.user} in ${who.org}.`);
  if (!caller.firstAdmin && tokens.some(({ firstAdmin, revokedAt }) => firstAdmin && !revokedAt))
    throw new Refusal('FORBIDDEN', 'The first admin cannot be erased while their token works.');
  await tx.token.updateMany({ where: { ...who, revokedAt: null }, data: { revokedAt: now } });
}

async function discardPersonal(work: Work, { org, user }: User, by: Author): Promise<number> {
  const memories = await work.tx.memory.findMany({ where: { org, scope: userScope(user) }, take: PAGE });
  for (const memory of memories) await discard(work, memory, by);
  return memories.length;
}

const actorsOf = (who: User): string[] => Role.options.map((role) => actorOf({ ...who, role }));

/** What they said outside their own tasks and scope, short of a shared memory or a rule. */
async function eraseRemarks(work: Work, who: User): Promise<void> {
  const { tx } = work;
  const { org, user: author } = who;
  const where = { org, author };
  const remarks = [...(await tx.feedback.findMany({ where })), ...(await tx.guidance.findMany({ where }))];
  await tx.cue.deleteMany({ where: { org, ref: { in: remarks.map(({ id }) => id) } } });
  await tx.feedback.deleteMany({ where });
  await tx.guidance.deleteMany({ where });
  await withdrawEvidence(work, org, { author });
  await tx.experience.deleteMany({ where: { org, actor: { in: actorsOf(who) }, memoryId: null } });
  await tx.tombstone.deleteMany({ where: { org, scope: userScope(author) } });
  await tx.vaultProblem.deleteMany({ where: { org, scope: userScope(author) } });
}

/** The team keeps what they wrote for it and decided, under a name that leads to nobody. */
async function rename({ tx }: Work, who: User, alias: string): Promise<void> {
  const { org, user } = who;
  const memory = { org };
  const named = await tx.memory.findMany({
    select: { id: true },
    where: {
      org,
      OR: [
        { owner: user },
        { sources: { some: { type: 'user', ref: user } } },
        { revisions: { some: { actor: { in: actorsOf(who) } } } },
      ],
    },
  });
  await markChanged(
    tx,
    org,
    named.map(({ id }) => id),
  );

  await tx.memory.updateMany({ where: { org, owner: user }, data: { owner: alias } });
  await tx.source.updateMany({ where: { memory, type: 'user', ref: user }, data: { ref: alias } });
  await tx.proposal.updateMany({ where: { org, proposer: user }, data: { proposer: alias } });
  await tx.proposal.updateMany({ where: { org, decidedBy: user }, data: { decidedBy: alias } });
  await tx.decision.updateMany({ where: { proposal: { org }, reviewer: user }, data: { reviewer: alias } });
  await tx.policyCheck.updateMany({ where: { org, approvedBy: user }, data: { approvedBy: alias } });
  for (const role of Role.options) {
    const [was, actor] = [actorOf({ org, user, role }), actorOf({ org, user: alias, role })];
    await tx.revision.updateMany({ where: { memory, actor: was }, data: { actor } });
    await tx.memoryResult.updateMany({ where: { memory, actor: was }, data: { actor } });
    await tx.experience.updateMany({ where: { org, actor: was }, data: { actor } });
    await tx.hotEntry.updateMany({ where: { org, pinnedBy: was }, data: { pinnedBy: actor } });
    await tx.vaultFile.updateMany({ where: { org, confirmedBy: was }, data: { confirmedBy: actor } });
  }
  const [from, to] = [userScope(user), userScope(alias)];
  await tx.revision.updateMany({
    where: { memory, reason: `Moved from ${from}` },
    data: { reason: `Moved from ${to}` },
  });
  await tx.$executeRaw`
    UPDATE "Memory" SET citations = replace(citations::text, ${JSON.stringify(from)}, ${JSON.stringify(to)})::jsonb
    WHERE org = ${org} AND citations @> ${JSON.stringify([{ ref: from }])}::text::jsonb`;
}
