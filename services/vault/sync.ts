import { randomText } from '../../adapters/crypto.js';
import { Prisma } from '../../adapters/database/database.js';
import { isMarkdown, isWithin, openFolder } from '../../adapters/folder.js';
import { MINUTE, SECOND } from '../../domain/time.js';
import { FIRST_FOLDERS } from '../../domain/vault/layout.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { notSkipped } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { forgetDeleted, handleMissingFiles } from './deletions.js';
import { countRetrievals, exportChanges } from './export.js';
import { importFile } from './import-file.js';
import { clearJournal, replayJournal } from './journal.js';
import { diagnose, retryProblems } from './problems.js';
import type { Vault } from './vault.js';

export const PACE = {
  /** A save is several writes and renames. A file is read once it has lain still for this long. */
  stillMs: 200,
  /** How long after the last file vanished we wait for them to turn up again, or for more to go. */
  vanishMs: 2 * SECOND,
  countersMs: 15 * SECOND,
  /** Watchers drop events under load, and see none on some network drives. */
  surveyMs: 5 * MINUTE,
  unwatchedSurveyMs: 10 * SECOND,
  retryMs: 30 * SECOND,
};
export type Pace = typeof PACE;

const READ_PAGE = 25;
/** While changes keep arriving, their writers get this many times as long as the vault took, up to a limit. */
const GIVE_WAY = { times: 20, mostMs: 5 * SECOND };

/** What the database holds for a vault to do. */
export interface Queue {
  org: string;
  /** The version of the latest change. Null if there is none. */
  newest: bigint | null;
  deletions: boolean;
}

export interface VaultSync {
  /** Does a little of what is due.  True if there is more at once. */
  step(queue: Queue): Promise<boolean>;
  /** True once the folder has been removed or exchanged, and has to be opened again. */
  lost(): boolean;
  close(): void;
}

/** One cheap query for all organisations, since a worker asks twice a second. */
export function vaultQueues(deps: Pick<Deps, 'db' | 'now'>): Promise<Queue[]> {
  const due = notSkipped(deps, 'vault', Prisma.sql`org, subject`);
  return deps.db.queries.$queryRaw`
    SELECT id AS org,
      (SELECT max(version) FROM "VaultChange" WHERE org = o.id AND ${due}) AS newest,
      EXISTS (SELECT 1 FROM "VaultFile" WHERE org = o.id AND state = 'confirmed') AS deletions
    FROM "Organisation" o`;
}

/** Keeps one organisation's folder and the database in step. People's edits always go first. */
export async function openVaultSync(
  deps: StoreWith<'priority'>,
  org: string,
  root: string,
  pace: Pace,
  onEdit = (): void => {},
): Promise<VaultSync> {
  const clock = (): number => performance.now();
  const stamps = new Map<string, string>();
  /** Files to read and folders to survey, each with the time from which to do so. */
  const due = new Map<string, number>();
  const lookAt = (path: string): void => {
    due.set(path, clock() + pace.stillMs);
    onEdit();
  };
  const folder = openFolder(root, (path) => {
    if (!isMarkdown(path) || folder.stampOf(path) !== stamps.get(path)) lookAt(path);
  });
  const vault: Vault = { deps, org, folder, stamps, lookAt };
  await recogniseFolder(vault);
  const mark = folder.stampOf(MARK_FILE);

  let [surveyedAt, countedAt] = [-Infinity, -Infinity];
  let vanishedAt: number | undefined = clock();
  let [newestSeen, givingWayUntil] = [0n, 0];

  async function survey(under: string): Promise<void> {
    const found = await folder.survey(under);
    for (const [path, stamp] of found) if (stamps.get(path) !== stamp) due.set(path, due.get(path) ?? 0);
    for (const [path, stamp] of stamps) {
      const unseen = isWithin(path, under) && !found.has(path);
      if (unseen && folder.stampOf(path) !== stamp) due.set(path, due.get(path) ?? 0);
    }
  }

  /** True if it read any. */
  async function readDue(): Promise<boolean> {
    let read = 0;
    for (const [path, at] of due) {
      if (at > clock()) continue;
      due.delete(path);
      try {
        if (!isMarkdown(path)) await survey(path);
        else if (!(await importFile(vault, path))) vanishedAt = clock();
      } catch (err) {
        deps.log.warn({ err, org }, 'A file in the vault was not read, and will be tried again');
        due.set(path, clock() + pace.retryMs);
      }
      if (++read === READ_PAGE) break;
    }
    return read > 0;
  }

  /** The whole folder is searched first, since a note may have moved to where no watcher saw it. */
  async function settleMissing(): Promise<void> {
    if (await deps.db.queries.vaultFile.findFirst({ where: { org, state: 'missing' } })) {
      await survey('');
      if ([...due.values()].some((at) => at <= clock() + pace.stillMs)) return;
      await handleMissingFiles(vault);
      await diagnose(vault);
    }
    vanishedAt = undefined;
  }

  async function writeQueued({ newest, deletions }: Queue): Promise<boolean> {
    const arriving = newest !== null && newest > newestSeen;
    if (arriving) newestSeen = newest;
    if ((newest === null && !deletions) || (arriving && clock() < givingWayUntil)) return false;
    const start = clock();
    const forgetting = deletions && (await forgetDeleted(vault));
    const more = await exportChanges(vault);
    if (!more) await diagnose(vault);
    givingWayUntil = clock() + Math.min(GIVE_WAY.times * (clock() - start), GIVE_WAY.mostMs);
    return forgetting || more;
  }

  return {
    async step(queue) {
      if (folder.stampOf(MARK_FILE) !== mark) return false;
      if (clock() - surveyedAt > (folder.fullyWatched() ? pace.surveyMs : pace.unwatchedSurveyMs)) {
        await retryProblems(vault);
        await survey('');
        surveyedAt = clock();
        vanishedAt ??= clock();
      }
      if (await readDue()) {
        await diagnose(vault);
        return true;
      }
      if (vanishedAt !== undefined && clock() - vanishedAt > pace.vanishMs) await settleMissing();
      if (clock() - countedAt > pace.countersMs) {
        await countRetrievals(vault);
        countedAt = clock();
      }
      return writeQueued(queue);
    },
    // Whoever is removing or unpacking the folder finishes first.
    lost: () =>
      folder.stampOf(MARK_FILE) !== mark && [...due.values()].every((at) => clock() - at > pace.vanishMs),
    close: folder.close,
  };
}

const MARK_FILE = '.lessonloop-vault';
const PAGE = 5_000;

/**
 * Makes sure that the folder is the one that the database describes, and loads what that says of its files.
 * Any other folder (a new one, a backup, another worker's) has deleted nothing: it is filled afresh.
 */
async function recogniseFolder(vault: Vault): Promise<void> {
  const { deps, org, folder, stamps } = vault;
  const { queries } = deps.db;
  for (const path of FIRST_FOLDERS) folder.makeFolder(path);
  const marked = folder.read(MARK_FILE);
  const described = await queries.vault.findUnique({ where: { org } });
  if (!described || described.mark !== marked?.text.trim()) {
    const mark = randomText(20);
    clearJournal(vault);
    await startAfresh(vault, mark);
    folder.write(MARK_FILE, `${mark}\n`, marked);
    return;
  }

  await replayJournal(vault);
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: { subject: string; path: string; stamp: string }[] = await queries.$queryRaw`
      SELECT subject, path, stamp FROM "VaultFile"
      WHERE org = ${org} AND subject > ${after} AND state = 'present' ORDER BY subject LIMIT ${PAGE}`;
    for (const { path, stamp } of page) stamps.set(path, stamp);
    after = page[PAGE - 1]?.subject;
  }
}

function startAfresh({ deps, org }: Vault, mark: string): Promise<void> {
  return transact(deps, async ({ tx }) => {
    await tx.vault.upsert({ where: { org }, create: { org, mark }, update: { mark } });
    await tx.vaultFile.deleteMany({ where: { org } });
    await tx.vaultProblem.deleteMany({ where: { org } });
    await tx.$executeRaw`
      INSERT INTO "VaultChange" (org, subject)
      SELECT org, id FROM "Memory" WHERE org = ${org} AND status <> 'forgotten'
      UNION ALL SELECT org, 'readme:' || project FROM "Readme" WHERE org = ${org}
      ON CONFLICT DO NOTHING`;
  });
}
