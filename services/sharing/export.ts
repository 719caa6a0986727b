import type { Queries, Rows } from '../../adapters/database/database.js';
import { entryKey } from '../../domain/context/echo.js';
import type { ExportRequest } from '../../domain/contract/sharing.js';
import { Refusal } from '../../domain/errors.js';
import { projectScope } from '../../domain/scopes.js';
import { Entry, subjectName } from '../../domain/sharing/entry.js';
import { obstaclesToSharing, publicCitations } from '../../domain/sharing/shareable.js';
import { findMemory, LIVE, visibleTo } from '../memory/read.js';
import { memoryView } from '../memory/views.js';
import { titleFor } from '../memory/wording.js';
import type { Deps } from '../store/deps.js';
import type { Caller } from '../store/write.js';
import { requireSharedRepository } from './repository.js';

/** Decides what may be published. The caller pushes it, with their own access to the repository. */
export async function prepareExport(
  { db: { queries } }: Pick<Deps, 'db'>,
  caller: Caller,
  request: ExportRequest,
): Promise<{ entry: Entry; memoryId: string; url: string }> {
  const { subject, memoryId } = request;
  const row = memoryId
    ? await findMemory(queries, caller, memoryId)
    : await findBySubject(queries, caller, request);
  const memory = await memoryView(queries, row);
  const obstacles = obstaclesToSharing(memory, subjectName(subject));
  if (obstacles.length > 0) {
    const message = `${memory.id} cannot be shared. ${obstacles.map((each) => each.message).join(' ')}`;
    throw new Refusal('NOT_SHAREABLE', message, {
      memoryId: memory.id,
      reasons: obstacles.map(({ reason }) => reason),
    });
  }
  const title = memory.title === titleFor(memory.key, memory.text) ? undefined : memory.title;
  const { url } = await requireSharedRepository(queries, caller.org);
  return {
    entry: Entry.parse({ ...memory, ...subject, title, citations: publicCitations(memory) }),
    memoryId: memory.id,
    url,
  };
}

async function findBySubject(
  queries: Queries,
  caller: Caller,
  { subject, project }: ExportRequest,
): Promise<Rows.Memory> {
  const name = subjectName(subject);
  const keyed = await queries.memory.findMany({
    where: { ...visibleTo(caller), ...LIVE, key: { not: null }, sourceType: { not: 'shared' } },
    select: { id: true, scope: true, domain: true, key: true },
  });
  const named = keyed.filter(({ key }) => [subject.key, entryKey(name)].includes(entryKey(key ?? '')));
  // A memory's domain may have been guessed, so it only settles a tie, as the project does.
  const inDomain = narrowed(named, ({ domain }) => domain === subject.domain);
  const [found, ...others] = narrowed(inDomain, ({ scope }) => scope === projectScope(project ?? ''));
  if (!found)
    throw new Refusal(
      'NOT_FOUND',
      `No memory has the subject ${name}. To share another under it, name that memory's id.`,
    );
  if (others.length > 0) {
    const listed = [found, ...others].map(({ id, scope }) => `${id} in ${scope}`).join(', ');
    throw new Refusal('INVALID', `Several memories have the subject ${name}: ${listed}. Name one by its id.`);
  }
  return findMemory(queries, caller, found.id);
}

function narrowed<T>(all: T[], fits: (item: T) => boolean): T[] {
  return all.some(fits) ? all.filter(fits) : all;
}
