import { lock, Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import { isPerson, requireRole } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import {
  editableText,
  markedSection,
  type NewReadme,
  ownText,
  type Readme,
  withMarkedSection,
} from '../../domain/projects/readme.js';
import { redact } from '../../domain/text/redact.js';
import { summaryKey } from '../../domain/vault/layout.js';
import { LIVE } from '../memory/read.js';
import type { Author } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { queueRun } from '../playbooks/runs.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, type Work, write } from '../store/write.js';

export interface ProjectRef {
  org: string;
  project: string;
}

function readmeView({ text, revision, updatedAt, byPerson }: Rows.Readme): Readme {
  return { text, revision, updatedAt: updatedAt.toISOString(), byPerson };
}

function findReadme(queries: Queries, { org, project }: ProjectRef): Promise<Rows.Readme | null> {
  return queries.readme.findUnique({ where: { org_project: { org, project } } });
}

/** The README as it stands, which no other transaction changes until this one ends. */
export async function lockReadme(tx: Queries, ref: ProjectRef): Promise<Rows.Readme | null> {
  await lock(tx, 'readme', ref.org, ref.project);
  return findReadme(tx, ref);
}

/** The one way to change a README. The caller holds its lock. */
export async function storeReadme(
  work: Work,
  { org, project }: ProjectRef,
  given: string,
  byPerson?: boolean,
): Promise<Rows.Readme> {
  const text = redact(given);
  const before = await findReadme(work.tx, { org, project });
  if (before?.text === text) return before;
  const unread = ownText(before?.text ?? '') !== ownText(text) && { digest: Prisma.DbNull, digestTries: 0 };
  const change = { text, byPerson, updatedAt: work.now, summaryPending: true, ...unread };
  await queueRun(work, org, 'project-summaries');
  return work.tx.readme.upsert({
    where: { org_project: { org, project } },
    create: { org, project, ...change },
    update: { ...change, revision: { increment: 1 } },
  });
}

/** Its summary is archived, and comes back with the next README. */
export async function removeReadme(work: Work, { org, project }: ProjectRef, by: Author): Promise<void> {
  await lockReadme(work.tx, { org, project });
  await work.tx.readme.deleteMany({ where: { org, project } });
  const summary = await work.tx.memory.findFirst({
    where: { org, scope: 'orchestrator', key: summaryKey(project), ...LIVE },
  });
  if (summary) await setStatus(work, summary, 'archived', by);
}

export async function getReadme({ db }: Pick<Deps, 'db'>, { org }: Caller, project: string): Promise<Readme> {
  const row = await findReadme(db.queries, { org, project });
  if (!row) throw new Refusal('NOT_FOUND', `The project ${project} has no README.`);
  return readmeView(row);
}

export function putReadme(deps: Store, caller: Caller, project: string, readme: NewReadme): Promise<Readme> {
  const ref = { org: caller.org, project };
  const { seed, follow, ifText } = readme;
  return write(deps, caller, async (work) => {
    const before = await lockReadme(work.tx, ref);
    refuseIfChanged(before, readme);
    const withStoredSection = withMarkedSection(readme.text, markedSection(before?.text ?? ''));
    if (seed) {
      if (before && ownText(before.text) && (before.byPerson || !follow)) return readmeView(before);
      return readmeView(await storeReadme(work, ref, withStoredSection, false));
    }
    if (before?.byPerson) requireRole(caller, 'reviewer', 'Replacing a README that a person wrote');
    const text = ifText === undefined ? readme.text : withStoredSection;
    const untouched = ifText !== undefined && editableText(text) === editableText(ifText);
    const stored = await storeReadme(work, ref, text, (isPerson(caller) && !untouched) || undefined);
    if (!follow) return readmeView(stored);
    return readmeView(
      await work.tx.readme.update({ where: { org_project: ref }, data: { byPerson: false } }),
    );
  });
}

function refuseIfChanged(readme: Rows.Readme | null, { ifRevision, ifText }: NewReadme): void {
  const { revision = 0, text = '' } = readme ?? {};
  if (ifRevision !== undefined && ifRevision !== revision)
    throw new Refusal('STALE_REVISION', `This README is at revision ${revision}, not ${ifRevision}.`, {
      revision,
    });
  if (ifText !== undefined && ownText(ifText) !== ownText(text))
    throw new Refusal('STALE_REVISION', 'This README was changed meanwhile.', { revision });
}
