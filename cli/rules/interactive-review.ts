import * as prompts from '@clack/prompts';
import { type Client, LessonloopError } from '../../clients/typescript/index.js';
import { LIMITS } from '../../domain/limits.js';
import {
  type ClashDetails,
  describeReach,
  NARROWS,
  reachesAllOf,
  widened,
} from '../../domain/rules/clash.js';
import { limitsOf } from '../../domain/rules/learnings-file.js';
import type { ExpandedProposal, Review } from '../../domain/rules/proposal.js';
import { Name } from '../../domain/scopes.js';
import { addCounts } from '../../domain/tally.js';
import { clip, oneLine, plural } from '../../domain/text/clip.js';
import { listCounts, printable } from '../output.js';
import { clashIn, describeCase, describeClash, describeResult } from './describe.js';
import { fetchQueue, heldBack, type QueueChoice } from './queue.js';

const ACTIONS = [
  { value: 'a', label: 'Approve' },
  { value: 'e', label: 'Edit, then approve' },
  { value: 'r', label: 'Reject' },
  { value: 's', label: 'Skip' },
  { value: 'q', label: 'Quit' },
];

/** Walks a person through the queue. Each decision is sent as it is made, so quitting loses none. */
export async function reviewInteractively(client: Client, choice: QueueChoice): Promise<void> {
  const { proposals, held } = await fetchQueue(client, choice);
  prompts.intro(`${plural(proposals.length, 'proposal')} to review. ${heldBack(held, choice)}`.trim());
  let counts = {};
  for (const [i, { id }] of proposals.entries()) {
    // Read again: a rule that was approved a moment ago may be much like it.
    const { proposal } = await client.getProposal({ id });
    if (proposal.status !== 'pending') continue;
    const title = `${i + 1} of ${proposals.length} · step ${proposal.step} · from ${proposal.origin} · ${id}`;
    prompts.note(
      printable(`${oneLine(limitsOf(proposal) + proposal.text)}\n\n${describeCase(proposal)}`),
      title,
    );
    const result = await decide(client, proposal);
    if (result === 'quit') break;
    counts = addCounts(counts, { [result]: 1 });
  }
  prompts.outro(`Reviewed: ${listCounts(counts)}.`);
}

/** Asks until the proposal is decided or skipped. Escape in a later question comes back to the first. */
async function decide(client: Client, proposal: ExpandedProposal): Promise<string> {
  for (;;) {
    // A key for each, so that a stray Enter approves nothing.
    const action = await prompts.selectKey({ message: 'Press a key', options: ACTIONS });
    if (prompts.isCancel(action) || action === 'q') return 'quit';
    if (action === 's') return 'skipped';
    const review = await askForReview(action, proposal);
    const result = review && (await send(client, proposal, review));
    if (result) return result;
  }
}

async function askForReview(action: string, proposal: ExpandedProposal): Promise<Review | undefined> {
  if (action === 'a') return { decision: 'approve' };
  if (action === 'r') {
    const reason = await askForWords('Why? It will not be proposed again.');
    return reason ? { decision: 'reject', reason } : undefined;
  }
  const text = action === 'e' && (await askForWords('The rule', proposal.text));
  if (!text) return undefined;
  const step = await prompts.text({
    message: 'Its step',
    initialValue: proposal.step,
    validate: (name) => Name.safeParse(name).error?.issues[0]?.message,
  });
  return prompts.isCancel(step) ? undefined : { decision: 'approve', text, step };
}

async function askForWords(message: string, initial = ''): Promise<string | undefined> {
  const words = await prompts.text({
    message,
    initialValue: printable(oneLine(initial)),
    validate(text = '') {
      if (text.trim() === '') return 'Write something, or press Escape.';
      return text.length > LIMITS.ruleCharacters ? `At most ${LIMITS.ruleCharacters} characters.` : undefined;
    },
  });
  return prompts.isCancel(words) ? undefined : words;
}

async function send(client: Client, proposal: ExpandedProposal, review: Review): Promise<string | undefined> {
  try {
    const decided = (await client.review({ id: proposal.id, ...review })).proposal;
    prompts.log.success(printable(describeResult(decided)));
    if (decided.ruleId) await followUp(client, decided.ruleId);
    return decided.status === 'pending' ? 'on the way' : decided.status;
  } catch (error) {
    if (!(error instanceof LessonloopError) || error.status !== 409) throw error;
    const clash = clashIn(error);
    prompts.log.warn(printable(clash ? `${error.message}\n${describeClash(clash)}` : error.message));
    if (error.code === 'ALREADY_DECIDED') return 'decided by others';
    const settled = clash && (await settle(client, review, clash));
    return settled && send(client, proposal, settled);
  }
}

/** Warns of what became of a rule, and offers to bind its step if it reaches no agent type. */
async function followUp(client: Client, id: string): Promise<void> {
  const { rule, step } = await client.getRule({ id });
  for (const warning of [rule.notice, step.warning]) if (warning) prompts.log.warn(printable(warning));
  if (!step.unbound) return;
  const namesIn = (answer = ''): string[] => answer.split(/[\s,]+/).filter(Boolean);
  const answer = await prompts.text({
    message: `No agent type gets the step ${step.name}. Which should? With none, only tasks that name it do.`,
    validate: (answer) => Name.array().safeParse(namesIn(answer)).error?.issues[0]?.message,
  });
  if (prompts.isCancel(answer)) return;
  const binding = { step: step.name, agentTypes: namesIn(answer), ifAgentTypes: [] };
  await client.bindStep(binding).catch(warnOfConflict);
}

function warnOfConflict(error: unknown): undefined {
  if (!(error instanceof LessonloopError) || error.status !== 409) throw error;
  prompts.log.warn(printable(error.message));
}

/** Asks about each rule that is in the way, and gives one review that settles them all. */
async function settle(client: Client, review: Review, clash: ClashDetails): Promise<Review | undefined> {
  const [replacesAll, keeps] = [[...(review.replacesAll ?? [])], [...(review.keeps ?? [])]];
  let { widen } = review;
  for (const rule of clash.clashes.filter(({ id }) => !replacesAll.includes(id) && !keeps.includes(id))) {
    const narrows = !reachesAllOf(clash, rule);
    const wider = describeReach(widened(clash, rule));
    const way = await prompts.select({
      message: printable(`What of “${clip(oneLine(rule.text), 80)}”?`),
      options: [
        { value: 'refine', label: 'Refine the old rule', hint: 'and reject the proposal' },
        ...(narrows
          ? [{ value: 'widen', label: 'Replace it wherever it applies', hint: printable(wider) }]
          : []),
        { value: 'replace', label: 'Replace the old rule', hint: narrows ? NARROWS : undefined },
        { value: 'both', label: 'Keep both' },
        { value: 'back', label: 'Go back' },
      ],
    });
    if (prompts.isCancel(way) || way === 'back') return undefined;
    if (way === 'refine') return refine(client, rule.id);
    if (way === 'widen') widen = true;
    (way === 'both' ? keeps : replacesAll).push(rule.id);
  }
  return { ...review, replacesAll, keeps, widen };
}

/** When an edit is refused, as when a colleague's came first, it asks again with what was typed. */
async function refine(client: Client, id: string, draft?: string): Promise<Review | undefined> {
  const { rule } = await client.getRule({ id });
  if (draft) prompts.log.info(printable(`It now reads: ${oneLine(rule.text)}`));
  const text = await askForWords('The old rule', draft ?? rule.text);
  if (!text) return undefined;
  const edit = { id, text, reason: 'Refined in review', ifRevision: rule.revision };
  if (!(await client.editRule(edit).catch(warnOfConflict))) return refine(client, id, text);
  return { decision: 'reject', reason: `The rule ${id} was refined instead.` };
}
