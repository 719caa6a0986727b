import { lock, Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import { isPerson, requireRole } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import {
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

function readmeView({ text, revision, updatedAt }: Rows.Readme): Readme {
  return { text, revision, updatedAt: updatedAt.toISOString() };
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
  byPerson?: true,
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
  return write(deps, caller, async (work) => {
    const before = await lockReadme(work.tx, ref);
    const { revision = 0, text = '' } = before ?? {};
    if (readme.ifRevision !== undefined && readme.ifRevision !== revision) {
      const message = `This README is at revision ${revision}, not ${readme.ifRevision}.`;
      throw new Refusal('STALE_REVISION', message, { revision });
    }
    if (readme.seed) {
      if (before && ownText(text)) return readmeView(before);
      return readmeView(await storeReadme(work, ref, withMarkedSection(readme.text, markedSection(text))));
    }
    if (before?.byPerson) requireRole(caller, 'reviewer', 'Replacing a README that a person wrote');
    return readmeView(await storeReadme(work, ref, readme.text, isPerson(caller) || undefined));
  });
}
