import { ApplicationFailure, executeChild, workflowInfo } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import {
  attributePairs,
  linkTo,
  type PlaybookInput,
  type ProjectInput,
} from '../domain/workflow-contract.js';
import { firstPage } from './proxies.js';
import { runPlaybook } from './run-playbook.js';
import { listCounts, note } from './show.js';
import { causeOf, reasonOf, Steps, wasCancelled } from './steps.js';

/** More would only queue at the database or the model. */
const PROJECTS_AT_ONCE = 4;
/** The type of failure with which a project's run ends if an optional step failed. Its details are its counts. */
const WORK_LEFT = 'WorkLeft';

/** Turns finished tasks into lessons: first in each project that has news, then across them. */
export function reflectionPlaybook(input: PlaybookInput): Promise<Counts> {
  const { org } = input;
  return runPlaybook('reflection', input, async (run) => {
    const news = await firstPage('Find what is new').findBacklog(org);
    if (news.outcomes) await run.step('Record the pending outcomes', (call) => call.settleTasks(org));
    if (news.loggedErrors)
      await run.step('Draw lessons from logged errors', (call) => call.reflectOnLogs(org));
    await run.sideBySide(news.projects, PROJECTS_AT_ONCE, (project) => reflectOn(project, input, run));

    const left = await firstPage('Find what is left').findBacklog(org);
    if (left.oldLessons)
      await run.optionalStep('Retire old lessons that name no fix', (call) => call.retireOldLessons(org));
    if (left.synonyms)
      await run.optionalStep('Merge synonyms in the other scopes', (call) => call.mergeSynonyms(org));
    await run.step('Curate the other hot indexes', (call) => call.curateHotIndexes(org));

    const readFeedback = run.hasModel ? 'modelStep' : 'optionalStep';
    if (left.feedback) await run[readFeedback]('Read feedback for rules', (call) => call.suggestRules(org));
    await run.step('Propose as rules what keeps proving useful', (call) => call.proposeUsefulMemories(org));
    if (left.heldProposals)
      await run.step('Let held proposals into the review queue', (call) => call.releaseHeldProposals(org));

    if (run.counts.projectsFailed) throw ApplicationFailure.nonRetryable(run.error);
  });
}

/** One project's lessons. Those drawn without a model are stored first, so they stand if it fails. */
export async function projectReflection(input: ProjectInput): Promise<Counts> {
  const { org, project, hasModel } = input;
  const run = new Steps(input);
  run.hasModel = hasModel;

  await run.step('Read the finished tasks', (call) => call.observeTasks(org, project));
  await run.step('Draw lessons from what recurs', (call) => call.consolidateLessons(org, project));
  await run.optionalStep('Check lessons against the new tasks', (call) =>
    call.revalidateLessons(org, project),
  );
  await run.optionalStep('Merge synonyms', (call) => call.mergeSynonyms(org, project));
  if (hasModel && (await firstPage('Look for failures to show the model').awaitsModel(org, project)))
    await run.modelStep('Ask the model to distil a lesson', (call) => call.distilLessons(org, project));
  await run.step('Curate the hot index', (call) => call.curateHotIndexes(org, project));

  const { counts, error } = run;
  run.show(error ? 'failed' : 'succeeded', `Reflection on \`${project}\` has ended`);
  await note(`${error ? 'Finished the other steps' : 'Finished'} (${listCounts(counts)})`);
  if (error) throw ApplicationFailure.nonRetryable(error, WORK_LEFT, counts);
  return counts;
}

/** Runs `projectReflection` as a child. Its trouble is noted, and stops no other project. */
async function reflectOn(project: string, { org, page: ours }: PlaybookInput, run: Steps): Promise<void> {
  const page = ours && new URL(`projects/${project}`, ours).href;
  run.show('running', 'Reflecting on each project that has news');
  try {
    const counts = await executeChild(projectReflection, {
      args: [{ org, project, page, hasModel: run.hasModel }],
      workflowId: `project:${project}:${workflowInfo().workflowId}`,
      staticSummary: `Reflect on the project ${project}`,
      staticDetails: page && linkTo(page),
      typedSearchAttributes: attributePairs({ org, project, status: 'running' }),
    });
    run.add({ counts });
    await note(`Project ${project} is done (${listCounts(counts)})`);
  } catch (failure) {
    if (wasCancelled()) throw failure;
    const error = `Project ${project}: ${reasonOf(failure)}`;
    run.add({ error, counts: countsDespite(failure) ?? { projectsFailed: 1 } });
    await note(`${error} Its remaining work waits for the next run.`);
  }
}

/** What a project got done, if only an optional step failed. */
function countsDespite(failure: unknown): Counts | undefined {
  const cause = causeOf(failure);
  if (!(cause instanceof ApplicationFailure) || cause.type !== WORK_LEFT) return undefined;
  return Object.assign({}, cause.details?.[0]);
}
