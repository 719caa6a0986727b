import {
  ActivityFailure,
  CancellationScope,
  ChildWorkflowFailure,
  continueAsNew,
  isCancellation,
  TemporalFailure,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { Counts, Page } from '../domain/playbooks.js';
import { addCounts } from '../domain/tally.js';
import type { PlaybookInput, Progress } from '../domain/workflow-contract.js';
import { firstPage, slow, withModel } from './proxies.js';
import { listCounts, show } from './show.js';

/** Calls one activity, which does a page of a step's work. */
type Work = (activities: Activities) => Promise<Page>;

/**
 * The steps of a run. A step calls its activity until no work is left, under its name in the timeline. A run whose
 * history grows long continues as new, and there passes over the steps that it has done, by their names.
 */
export class Steps {
  counts: Counts;
  /** The first thing that went wrong. */
  error?: string;
  hasModel = false;
  private readonly done: Set<string>;
  /** A run does some work before it continues as new, or it might never end. */
  private hasWorked = false;

  constructor(private readonly input: PlaybookInput) {
    this.counts = input.resume?.counts ?? {};
    this.error = input.resume?.error;
    this.done = new Set(input.resume?.done);
  }

  /** If it fails, so does the run. */
  step(name: string, work: Work): Promise<void> {
    return this.pages(name, (page) => work(page === 1 ? firstPage(name) : slow(`${name}, page ${page}`)));
  }

  /** A step that waits for git or the disk, even where it has little to do. */
  slowStep(name: string, work: Work): Promise<void> {
    return this.pages(name, () => work(slow(name)));
  }

  /** If it fails, its work waits for the next run, and this one goes on. */
  optionalStep(name: string, work: Work): Promise<void> {
    return this.step(name, work).catch((failure: unknown) => this.leave(name, failure));
  }

  /** An optional step in which each activity asks the model once. With no model, it is passed over. */
  async modelStep(name: string, work: Work): Promise<void> {
    if (!this.hasModel) return;
    await this.pages(name, (call) => work(withModel(`${name} (call ${call})`))).catch((failure: unknown) =>
      this.leave(name, failure),
    );
  }

  /** Makes a step of each name, and runs up to `atOnce` of them side by side. */
  async sideBySide(names: string[], atOnce: number, work: (name: string) => Promise<void>): Promise<void> {
    const waiting = names.filter((name) => !this.done.has(name));
    const takeTurns = async (): Promise<void> => {
      while (!this.isLong()) {
        const name = waiting.shift();
        if (name === undefined) return;
        await work(name);
        this.done.add(name);
        this.hasWorked = true;
      }
    };
    await Promise.all(Array.from({ length: atOnce }, takeTurns));
    if (waiting.length > 0) await this.continueAsNew();
  }

  add({ counts, error }: Progress): void {
    this.counts = addCounts(this.counts, counts);
    this.error ??= error;
  }

  show(status: string, doing: string): void {
    const { counts, error } = this;
    const details = [`${doing}.`, error && `**Trouble.** ${error}`, `Counts: ${listCounts(counts)}.`];
    show({ status, doing, counts, error }, details.filter(Boolean).join('\n\n'), this.input.page);
  }

  private async pages(name: string, nextPage: (number: number) => Promise<Page>): Promise<void> {
    for (let number = 1; !this.done.has(name); number++) {
      if (this.isLong()) await this.continueAsNew();
      this.show('running', name);
      this.hasWorked = true;
      const { counts, more } = await nextPage(number);
      this.add({ counts });
      if (!more) this.done.add(name);
    }
  }

  private leave(name: string, failure: unknown): void {
    if (!(failure instanceof TemporalFailure) || wasCancelled()) throw failure;
    this.error ??= reasonOf(failure);
    this.done.add(name);
  }

  private isLong(): boolean {
    return this.hasWorked && workflowInfo().continueAsNewSuggested;
  }

  private continueAsNew(): Promise<never> {
    const { input, counts, error, done } = this;
    return continueAsNew({ ...input, resume: { counts, error, done: [...done] } } satisfies PlaybookInput);
  }
}

/** Whether this run itself was cancelled, and not only one of its children. */
export const wasCancelled = (): boolean => CancellationScope.current().consideredCancelled;

/** The failure of an activity or a child is wrapped. That of a local activity comes bare. */
export const causeOf = (failure: unknown): unknown =>
  failure instanceof ActivityFailure || failure instanceof ChildWorkflowFailure
    ? causeOf(failure.cause)
    : failure;

export function reasonOf(failure: unknown): string {
  if (isCancellation(failure)) return 'The run was cancelled.';
  const cause = causeOf(failure);
  return cause instanceof TemporalFailure ? cause.message : 'The run failed.';
}
