import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { isEchoOf } from '../../domain/context/echo.js';
import type { Pull } from '../../domain/contract/sharing.js';
import { Refusal } from '../../domain/errors.js';
import { isPersonal } from '../../domain/scopes.js';
import { type Entry, subjectName } from '../../domain/sharing/entry.js';
import type { Contents } from '../../domain/sharing/repository.js';
import { correct } from '../memory/correct.js';
import { admit, lockScope } from '../memory/gate.js';
import { LIVE } from '../memory/read.js';
import type { Author } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { refuseIfForgotten } from '../memory/tombstones.js';
import type { Guard } from '../store/set-aside.js';
import type { Work } from '../store/write.js';

type Outcome = keyof Pull['counts'];

const OWNER = 'shared-sync';
const by = (reason: string): Author => ({ actor: `playbook:${OWNER}`, sourceType: 'shared', reason });
const ADMITTED = {
  created: 'added',
  replaced: 'updated',
  duplicate: 'known',
  contested: 'contested',
} as const;

/** Brings the `org` scope in step with the repository, for the domains that are `wanted`. */
export async function applyContents(
  work: Work,
  guard: Guard,
  org: string,
  { entries, unreadable, problems: unread }: Contents,
  wanted: (domain: string) => boolean,
): Promise<Omit<Pull, 'commit'>> {
  await lockScope(work.tx, { org, scope: 'org' });
  const pulled = await work.tx.sharedEntry.findMany({ where: { org } });
  const counts = { added: 0, updated: 0, unchanged: 0, known: 0, contested: 0, forgotten: 0, retired: 0 };
  const problems = [...unread];

  // Removals go first, so that an entry that was renamed or reversed does not meet its old self.
  const standing = new Set([...entries.map(({ entry }) => subjectName(entry)), ...unreadable].map(sha256));
  for (const link of pulled) {
    if (!wanted(link.domain) || unreadable.has(link.domain) || standing.has(link.subjectHash)) continue;
    if (await release(work, link)) counts.retired += 1;
  }

  const links = new Map(pulled.map((link) => [link.subjectHash, link]));
  const take = async ({ entry, file, line }: Contents['entries'][number]): Promise<true> => {
    try {
      const outcome = await importEntry(work, org, entry, file, links.get(sha256(subjectName(entry))));
      counts[outcome] += 1;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === 'FORGOTTEN') counts.forgotten += 1;
      else problems.push({ file, line, reason: error.message });
    }
    return true;
  };
  for (const placed of entries) {
    const { file, line } = placed;
    if (!(await guard.one(`${file}:${line}`, () => take(placed))))
      problems.push({ file, line, reason: 'It was set aside. `lessonloop status` has the cause.' });
  }
  return { counts, problems };
}

/** An entry that has not changed is left alone, so what this installation has since made of it stands. */
async function importEntry(
  work: Work,
  org: string,
  entry: Entry,
  file: string,
  link?: Rows.SharedEntry,
): Promise<Outcome> {
  const [subjectHash, entryHash] = [sha256(subjectName(entry)), sha256(JSON.stringify(entry))];
  const earlier = link ? await work.tx.memory.findUnique({ where: { id: link.memoryId } }) : null;
  if (earlier?.status === 'forgotten') return 'forgotten';
  if (link?.entryHash === entryHash) return 'unchanged';
  await refuseIfForgottenAnywhere(work, org, entry);

  const own = link && (await soleMemoryOf(work, link));
  const { key, kind, domain, ...words } = entry;
  const inPlace = own?.sourceType === 'shared' && own.kind === kind;
  if (own?.sourceType === 'shared' && !inPlace)
    await setStatus(work, own, 'superseded', by('Changed upstream'));
  const { row, result } = inPlace
    ? { row: await correct(work, own, words, by('Changed upstream')), result: 'replaced' as const }
    : await admit(work, {
        ...words,
        ...by('Pulled from the shared repository'),
        org,
        scope: 'org',
        kind,
        domain,
        key: await keyFor(work, org, entry, earlier),
        owner: OWNER,
        sources: [{ type: 'shared', id: file }],
      });
  const data = { domain, entryHash, memoryId: row.id };
  await work.tx.sharedEntry.upsert({
    where: { org_subjectHash: { org, subjectHash } },
    create: { org, subjectHash, ...data },
    update: data,
  });
  return ADMITTED[result];
}

/** What was exported from the `org` scope comes back under its own key, and so meets the memory that it came from. */
async function keyFor(
  { tx }: Work,
  org: string,
  entry: Entry,
  earlier: Rows.Memory | null,
): Promise<string | undefined> {
  if (earlier?.key && earlier.owner !== OWNER) return earlier.key;
  const [key, text] = [subjectName(entry), entry.text];
  const alike = await tx.memory.findMany({ where: { org, scope: 'org', key: { not: null }, text, ...LIVE } });
  const original = alike.find((own) => isEchoOf({ key, text, sourceType: 'shared' }, own));
  // Without a key, the gate compares a lesson with all that is known here.
  return original?.key ?? (entry.kind === 'fact' ? key : undefined);
}

/** The `org` scope reaches every project, so a lesson that one of them forgot would return to it this way. */
async function refuseIfForgottenAnywhere(work: Work, org: string, entry: Entry): Promise<void> {
  const graves = await work.tx.tombstone.groupBy({ by: ['scope'], where: { org } });
  const scopes = graves.map(({ scope }) => scope).filter((scope) => !isPersonal(scope));
  for (const key of scopes.length > 0 ? [null, entry.key, subjectName(entry)] : [])
    await refuseIfForgotten(work, { org, scopes, text: entry.text, key });
}

/** The live memory that came from this entry, unless it was here before or another entry says the same. */
async function soleMemoryOf(
  { tx }: Work,
  { org, subjectHash, memoryId }: Rows.SharedEntry,
): Promise<Rows.Memory | null> {
  if (await tx.sharedEntry.findFirst({ where: { org, memoryId, subjectHash: { not: subjectHash } } }))
    return null;
  return tx.memory.findFirst({
    where: { id: memoryId, OR: [{ owner: OWNER }, { sourceType: 'shared' }], ...LIVE },
  });
}

async function release(work: Work, link: Rows.SharedEntry): Promise<boolean> {
  const memory = await soleMemoryOf(work, link);
  await work.tx.sharedEntry.deleteMany({ where: { org: link.org, subjectHash: link.subjectHash } });
  if (memory) await setStatus(work, memory, 'superseded', by('Removed from the shared repository'));
  return memory !== null;
}
