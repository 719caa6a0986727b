import { setImmediate as breathe } from 'node:timers/promises';
import type { Rows } from '../../adapters/database/database.js';
import type { TextFile } from '../../adapters/folder.js';
import { projectScope } from '../../domain/scopes.js';
import { withLineFeeds } from '../../domain/text/frontmatter.js';
import { savedLike } from '../../domain/text/set-frontmatter.js';
import { showsConflict } from '../../domain/vault/body.js';
import * as layout from '../../domain/vault/layout.js';
import { readNote } from '../../domain/vault/note.js';
import { readmeFile } from '../../domain/vault/readme-merge.js';
import { renderNote } from '../../domain/vault/render.js';
import { isOutage } from '../store/outages.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { noteBaseline } from './import-note.js';
import { readmeBaseline } from './import-readme.js';
import {
  clearJournal,
  journalRemoval,
  journalWrite,
  recordFiles,
  replayJournal,
  type Written,
} from './journal.js';
import { reportProblem } from './problems.js';
import { type ShownMemory, showMemories } from './shown.js';
import type { Baseline, Vault } from './vault.js';

const WRITE_PAGE = 50;

/** A file as it should be. */
interface Wanted {
  scope: string;
  path: string;
  links: string[];
  render(existing?: string): string;
  baselineOf(content: string): Baseline;
}

/** The latest changes, so that a backlog delays no new one, and what was forgotten however far back it waits. */
async function nextChanges({ deps: { db }, org }: Vault, skipped: string[]): Promise<Rows.VaultChange[]> {
  const latest = await db.queries.vaultChange.findMany({
    where: { org, subject: { notIn: skipped } },
    orderBy: { version: 'desc' },
    take: WRITE_PAGE,
  });
  const last = latest[WRITE_PAGE - 1];
  if (!last) return latest;
  const forgotten = await db.queries.$queryRaw<Rows.VaultChange[]>`
    SELECT c.* FROM "Tombstone" t,
      LATERAL (SELECT * FROM "VaultChange" WHERE org = t.org AND subject = t."memoryId" OFFSET 0) c
    WHERE t.org = ${org} AND c.version < ${last.version} AND c.subject <> ALL(${skipped}::text[]) LIMIT ${WRITE_PAGE}`;
  return [...forgotten, ...latest];
}

/** Brings a page of files up to date. True if there is more. */
export async function exportChanges(vault: Vault): Promise<boolean> {
  await replayJournal(vault);
  const guard = await guardItems(vault.deps, { org: vault.org, kind: 'vault' });
  const changes = await nextChanges(vault, guard.skipped);
  await guard.all(changes, {
    nameOf: ({ subject }) => subject,
    process: (some) => writeChanges(vault, some),
  });
  return changes.length >= WRITE_PAGE;
}

async function writeChanges(vault: Vault, changes: Rows.VaultChange[]): Promise<Written[]> {
  const { deps, org } = vault;
  const { vaultFile, vaultProblem } = deps.db.queries;
  await replayJournal(vault); // A larger page may just have failed half-way.
  const subjects = changes.map(({ subject }) => subject);
  const among = { org, subject: { in: subjects } };
  const files = new Map((await vaultFile.findMany({ where: among })).map((file) => [file.subject, file]));
  const wanted = await wantedFiles(vault, subjects, files);
  await vaultProblem.deleteMany({ where: { ...among, writing: true } });
  for (const { path } of await vaultProblem.findMany({ where: among })) vault.lookAt(path);

  const written: Written[] = [];
  const removed: string[] = [];
  let outage: unknown;
  for (const subject of subjects) {
    const [known, want] = [files.get(subject), wanted.get(subject)];
    try {
      const row = want && writeFile(vault, subject, want, known);
      if (row) written.push(row);
      if (!want) removeFile(vault, known);
      if (!want) removed.push(subject);
    } catch (error) {
      // On a full disk the changes stay queued, but the forgotten notes among them still go.
      if (isOutage(error)) outage = error;
      else
        await reportProblem(
          vault,
          { path: known?.path ?? want?.path ?? subject, subject, writing: true },
          error,
        );
    }
    await breathe();
  }
  if (outage) throw outage;

  await transact(deps, async ({ tx }) => {
    // A row that a writer holds is about to get a new version, so there is no need to wait for it.
    await tx.$executeRaw`
      DELETE FROM "VaultChange" WHERE org = ${org} AND version IN (
        SELECT version FROM "VaultChange"
        WHERE org = ${org} AND version = ANY(${changes.map(({ version }) => String(version))}::bigint[])
        FOR UPDATE SKIP LOCKED)`;
    await recordFiles(tx, org, written, removed);
  });
  clearJournal(vault);
  return written;
}

async function wantedFiles(
  vault: Vault,
  subjects: string[],
  files: Map<string, Rows.VaultFile>,
): Promise<Map<string, Wanted>> {
  const { org } = vault;
  const { queries } = vault.deps.db;
  const wanted = new Map<string, Wanted>();

  const rows = await queries.memory.findMany({ where: { id: { in: subjects } } });
  const kept = rows.filter(({ status }) => status !== 'forgotten');
  for (const memory of await showMemories(queries, org, kept)) {
    const known = files.get(memory.id);
    const displaced = known?.displaced
      ? await queries.revision.findFirst({ where: { memoryId: memory.id, number: known.displaced } })
      : undefined;
    const path = pathFor(vault, memory, known);
    wanted.set(memory.id, {
      ...{ path, scope: memory.scope, links: memory.links },
      render: (existing) => renderNote({ ...memory, displaced: displaced?.text }, path, existing),
      baselineOf: (content) => noteBaseline(readNote(path, content)),
    });
  }

  const projects = subjects.flatMap((subject) => layout.projectOfSubject(subject) ?? []);
  const readmes =
    projects.length > 0 ? await queries.readme.findMany({ where: { org, project: { in: projects } } }) : [];
  for (const { project, text } of readmes) {
    const subject = layout.readmeSubject(project);
    wanted.set(subject, {
      ...{
        path: files.get(subject)?.path ?? layout.readmePath(project),
        scope: projectScope(project),
        links: [],
      },
      render: (existing = '') =>
        savedLike(existing, readmeFile(withLineFeeds(text), withLineFeeds(existing))),
      baselineOf: readmeBaseline,
    });
  }
  return wanted;
}

/** A note keeps its name for good, so that links and open editors keep working. It follows its memory's scope. */
function pathFor({ stamps }: Vault, memory: ShownMemory, known?: Rows.VaultFile): string {
  const shelf = layout.subfolderFor(memory.kind);
  const place = known && layout.placeOf(known.path);
  if (known && place?.scope === memory.scope && place.holds === shelf) return known.path;
  const preferred = known
    ? `${layout.folderOf(memory.scope)}/${shelf}/${layout.fileNameOf(known.path)}`
    : layout.summaryPath(memory);
  return preferred && !stamps.has(preferred) ? preferred : layout.notePath(memory);
}

/** Never writes over what a person has saved since we last read: that is taken in first, which brings us back here. */
function writeFile(vault: Vault, subject: string, want: Wanted, known?: Rows.VaultFile): Written | undefined {
  const { org, folder, stamps } = vault;
  const { path, scope, links } = want;
  if (known && known.state !== 'present') return undefined;
  const from = known?.path ?? path;
  if (folder.stampOf(from) !== known?.stamp) return void vault.lookAt(from);
  const existing: TextFile | undefined = known && folder.read(from);
  if (existing?.stamp !== known?.stamp) return void vault.lookAt(from);

  const content = want.render(existing?.text);
  const baseline = want.baselineOf(content);
  const planned = { subject, scope, path, links, baseline, showsConflict: showsConflict(content) };
  journalWrite(vault, planned, content);
  if (path !== known?.path) for (const shelf of layout.foldersOfScope(scope)) folder.makeFolder(shelf);
  if (path !== from) {
    if (!folder.move(from, path)) return void vault.lookAt(path);
    stamps.delete(from);
  }
  const stamp = content === existing?.text ? existing.stamp : folder.write(path, content, existing);
  if (!stamp) return void vault.lookAt(path);
  stamps.set(path, stamp);
  return { ...planned, org, stamp };
}

/** Forgetting outranks an edit: the note goes whatever it says by now. */
function removeFile(vault: Vault, known?: Rows.VaultFile): void {
  if (known?.state !== 'present') return;
  vault.folder.remove(known.path);
  vault.stamps.delete(known.path);
  journalRemoval(vault, known.subject);
}

/** Queues the notes of the memories that were retrieved since the last batch. */
export function countRetrievals({ deps, org }: Vault): Promise<unknown> {
  return deps.db.queries.$executeRaw`
    WITH fresh AS (
      SELECT id, org, "memoryId" FROM "Delivery" WHERE id > (SELECT "countedTo" FROM "Vault" WHERE org = ${org})
    ), queued AS (
      INSERT INTO "VaultChange" (org, subject) SELECT DISTINCT org, "memoryId" FROM fresh WHERE org = ${org}
      ON CONFLICT DO NOTHING
    )
    UPDATE "Vault" SET "countedTo" = (SELECT max(id) FROM fresh) WHERE org = ${org} AND EXISTS (SELECT 1 FROM fresh)`;
}
