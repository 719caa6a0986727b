import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { requireScope } from '../../domain/access.js';
import { pageOf } from '../../domain/contract/paging.js';
import type { ProcedureFilter } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import {
  type Applied,
  firstParagraph,
  type Procedure,
  type Skill,
  type SkillFolder,
  wordsOfSkill,
} from '../../domain/rules/procedure.js';
import { tally } from '../../domain/tally.js';
import { clip, oneLine } from '../../domain/text/clip.js';
import { redact } from '../../domain/text/redact.js';
import { authorOf } from '../memory/change.js';
import { correct } from '../memory/correct.js';
import { admit, lockScope } from '../memory/gate.js';
import { isLive, LIVE, visibleTo } from '../memory/read.js';
import { setStatus } from '../memory/status.js';
import type { Deps, Store } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import { type Caller, type Work, write } from '../store/write.js';

const SHOWN_DESCRIPTION = 1_024;

export async function listProcedures(
  { db: { queries } }: Pick<Deps, 'db'>,
  caller: Caller,
  { scope, cursor, limit }: ProcedureFilter,
): Promise<{ procedures: Procedure[]; nextCursor: string | null }> {
  if (scope) requireScope(caller, scope);
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const found = await queries.memory.findMany({
    where: { AND: [visibleTo(caller), where], scope, kind: 'procedure', ...LIVE },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  const files = await queries.procedureFile.findMany({
    where: { memoryId: { in: rows.map(({ id }) => id) } },
  });
  const procedures = rows.map(({ id, title, text, scope, status, updatedAt }) => {
    const file = files.find(({ memoryId }) => memoryId === id);
    return {
      ...{ id, scope, status, title: file?.name ?? title, path: file?.path ?? null },
      description: clip(oneLine(firstParagraph(text)), SHOWN_DESCRIPTION),
      updatedAt: updatedAt.toISOString(),
    };
  });
  return { procedures, nextCursor };
}

type Collection = Pick<Rows.ProcedureFile, 'org' | 'scope' | 'collection'>;
type Outcome = Pick<Applied, 'id' | 'result' | 'reason'>;

/** Makes a collection's procedures match its files. A procedure keeps its id through edits, moves and returns. */
export function applyProcedures(deps: Store, caller: Caller, folder: SkillFolder): Promise<Applied[]> {
  const { scope, dryRun = false } = folder;
  requireScope(caller, scope);
  const place = { org: caller.org, scope, collection: redact(folder.collection) };
  const skills = folder.skills.map((skill) => ({
    ...skill,
    name: redact(skill.name),
    path: redact(skill.path),
  }));
  const unreadable = folder.unreadable?.map(redact) ?? [];
  const [first, second] = tally(skills, ({ name }) => name)[0] ?? [];
  if (first && second)
    throw new Refusal('INVALID', `${first.path} and ${second.path} have the same name, ${first.name}.`);

  return write(deps, caller, async (work) => {
    await lockScope(work.tx, place);
    // A dry run does all the work and undoes it, so that it cannot tell another story than the real one.
    await work.tx.$executeRaw`SAVEPOINT applying`;
    const results: Applied[] = [];
    for (const skill of skills)
      results.push({ name: skill.name, path: skill.path, ...(await tryToApply(work, caller, place, skill)) });
    const gone = await work.tx.procedureFile.findMany({
      where: { ...place, name: { notIn: skills.map(({ name }) => name) }, path: { notIn: unreadable } },
    });
    for (const file of gone) results.push(...(await retire(work, caller, file)));
    if (!dryRun) return results;
    await work.tx.$executeRaw`ROLLBACK TO SAVEPOINT applying`;
    return results.map((applied) => (applied.result === 'created' ? { ...applied, id: null } : applied));
  });
}

async function tryToApply(work: Work, caller: Caller, place: Collection, skill: Skill): Promise<Outcome> {
  try {
    return await apply(work, caller, place, skill);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { id: null, result: error.code === 'FORGOTTEN' ? 'forgotten' : 'refused', reason: error.message };
  }
}

async function apply(work: Work, caller: Caller, place: Collection, skill: Skill): Promise<Outcome> {
  const { name, path } = skill;
  const words = wordsOfSkill(skill);
  const hash = sha256(JSON.stringify(words));
  const where = { org_scope_collection_name: { ...place, name } };
  const file = await work.tx.procedureFile.findUnique({ where });
  const known = file && (await work.tx.memory.findUnique({ where: { id: file.memoryId } }));
  const by = authorOf(caller, `Applied ${path}`);

  if (known && (await work.tx.tombstone.count({ where: { memoryId: known.id } })) > 0)
    return { id: known.id, result: 'forgotten' };

  let outcome: Outcome & { id: string };
  if (!known || known.erasedAt) {
    const sources = [{ type: 'user' as const, id: caller.user }];
    const draft = { org: place.org, scope: place.scope, ...words, ...by, owner: caller.user, sources };
    const { row, result } = await admit(work, { ...draft, kind: 'procedure' });
    if (result === 'duplicate' && row.kind === 'procedure') await correct(work, row, words, by);
    outcome = { id: row.id, result: 'created' };
  } else {
    const edited = file.hash !== hash;
    const row = edited ? await correct(work, known, words, by) : known;
    if (!isLive(row)) await setStatus(work, row, 'proven', by);
    outcome = { id: known.id, result: edited || !isLive(known) ? 'updated' : 'unchanged' };
  }
  const data = { path, hash, memoryId: outcome.id };
  await work.tx.procedureFile.upsert({ where, create: { ...place, name, ...data }, update: data });
  return outcome;
}

/** The file's row stays with no hash, so that the file can come back under its procedure's id. */
async function retire(work: Work, caller: Caller, file: Rows.ProcedureFile): Promise<Applied[]> {
  const { org, scope, collection, name, path, memoryId: id } = file;
  await work.tx.procedureFile.updateMany({ where: { org, scope, collection, name }, data: { hash: '' } });
  // The same words under another name, or in another folder, are one procedure.
  if ((await work.tx.procedureFile.count({ where: { memoryId: id, hash: { not: '' } } })) > 0) return [];
  const memory = await work.tx.memory.findFirst({ where: { id, ...LIVE } });
  if (!memory) return [];
  await setStatus(work, memory, 'superseded', authorOf(caller, `${path} was removed`));
  return [{ name, path, id, result: 'retired' }];
}
