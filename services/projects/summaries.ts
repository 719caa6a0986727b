import { type ChatModel, ModelFailure } from '../../adapters/chat-model.js';
import { Prisma, type Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { Digest, digestReadme } from '../../domain/projects/digest.js';
import { DIGEST_INSTRUCTIONS, digestPrompt, groundedDigest } from '../../domain/projects/model-digest.js';
import { ownText } from '../../domain/projects/readme.js';
import { projectSummary } from '../../domain/projects/summary.js';
import { summaryKey } from '../../domain/vault/layout.js';
import { keep } from '../orchestrator/keep.js';
import { queueRun } from '../playbooks/runs.js';
import type { Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { askWithinBudget } from '../store/model-budget.js';
import { guardItems } from '../store/set-aside.js';
import { transact, type Work } from '../store/write.js';
import { lackingReadme, projectRecord, startReadme } from './activity.js';
import { lockReadme } from './readme.js';

const PAGE = 10;

/** At start-up every summary is checked against its README. One that has not changed costs no write and no call. */
export function refreshAllSummaries(deps: Store): Promise<void> {
  return transact(deps, async (work) => {
    await work.tx.readme.updateMany({ data: { summaryPending: true } });
    for (const { org } of await work.tx.readme.groupBy({ by: ['org'] }))
      await queueRun(work, org, 'project-summaries');
  });
}

/** Summarises a page of the projects that changed. It never waits for a model. */
export async function summariseProjects(deps: Store, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'summary' });
  const pending = await deps.db.queries.readme.findMany({
    select: { org: true, project: true },
    where: { org, summaryPending: true, project: { notIn: guard.skipped } },
    take: PAGE,
  });
  let summaries = 0;
  for (const ref of pending) {
    const refresh = async (work: Work): Promise<number> => {
      const readme = await lockReadme(work.tx, ref);
      return readme ? summarise(work, readme, Digest.safeParse(readme.digest).data) : 0;
    };
    summaries += (await guard.one(ref.project, () => transact(deps, refresh))) ?? 0;
  }
  if (pending.length === PAGE) return { more: true, counts: { summaries } };
  const lacking = (await lackingReadme(deps.db.queries, org))
    .filter(({ project }) => !guard.skipped.includes(project))
    .slice(0, PAGE);
  for (const ref of lacking)
    await guard.one(ref.project, () => transact(deps, (work) => startReadme(work, ref)));
  return { more: lacking.length > 0, counts: { summaries } };
}

async function summarise(work: Work, { org, project, text }: Rows.Readme, worded?: Digest): Promise<number> {
  const record = await projectRecord(work.tx, { org, project });
  const changed = await keep(work, {
    org,
    kind: 'summary',
    key: summaryKey(project),
    title: `Project ${project}`,
    text: projectSummary(project, worded ?? digestReadme(ownText(text)), record),
    reason: 'Summarised from its README and tasks',
  });
  await work.tx.readme.updateMany({
    where: { org, project },
    data: { summaryPending: false, digest: worded },
  });
  return changed ? 1 : 0;
}

/** Has the model read one README whose authors' text it has not read yet. */
export async function wordSummaries(
  deps: StoreWith<'model'>,
  org: string,
  signal?: AbortSignal,
): Promise<Page> {
  const { db, model } = deps;
  if (!model) return { more: false, counts: {} };
  const guard = await guardItems(deps, { org, kind: 'readme' });
  const readme = await db.queries.readme.findFirst({
    where: { org, project: { notIn: guard.skipped }, digest: { equals: Prisma.DbNull } },
    orderBy: { digestTries: 'asc' }, // One that the model fails on holds up no other.
  });
  if (!readme) return { more: false, counts: {} };
  return (
    (await guard.one(readme.project, () => word(deps, model, readme, signal))) ?? { more: true, counts: {} }
  );
}

async function word(deps: Store, model: ChatModel, readme: Rows.Readme, signal?: AbortSignal): Promise<Page> {
  const { db } = deps;
  const { org, project } = readme;
  const ref = { org, project };
  const text = ownText(readme.text);

  let digest = digestReadme(text);
  try {
    const question = {
      instructions: DIGEST_INSTRUCTIONS,
      prompt: digestPrompt(text, model.promptCharacters),
      schema: Digest,
      signal,
    };
    if (text) {
      digest = groundedDigest(await askWithinBudget(deps, model, question), text);
      await clearDiagnosis(deps, org, 'model');
    }
  } catch (error) {
    if (error instanceof ModelFailure) await recordDiagnosis(deps, org, 'model', error.message);
    await db.queries.readme.updateMany({ where: ref, data: { digestTries: { increment: 1 } } });
    throw error;
  }

  return transact(deps, async (work) => {
    const current = await lockReadme(work.tx, ref);
    const unchanged = current && ownText(current.text) === text;
    return {
      more: true,
      counts: { summariesWorded: unchanged ? await summarise(work, current, digest) : 0 },
    };
  });
}
