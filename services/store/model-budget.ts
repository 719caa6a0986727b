import { type ChatModel, ModelFailure, type Question } from '../../adapters/chat-model.js';
import type { TokenRange } from '../../domain/model/size.js';
import type { Deps } from './deps.js';
import { noteModelCall } from './log-records.js';

export { ModelFailure };

const today = ({ now }: Pick<Deps, 'now'>): string => now().toISOString().slice(0, 10);

export async function tokensSpentToday(deps: Pick<Deps, 'db' | 'now'>): Promise<number> {
  return (await deps.db.queries.modelSpend.findUnique({ where: { day: today(deps) } }))?.tokens ?? 0;
}

/**
 * Asks the model within the installation's daily budget. The most that a call can cost is booked before it
 * and settled after it, so a crash, a retry or a second worker cannot overspend.
 */
export function askWithinBudget<T>(
  deps: Pick<Deps, 'db' | 'now' | 'policy'>,
  model: ChatModel,
  question: Question<T>,
): Promise<T> {
  const call = (): Promise<T> => bookAndAsk(deps, model, question);
  return model.inTurn ? model.inTurn(call) : call();
}

async function bookAndAsk<T>(
  deps: Pick<Deps, 'db' | 'now' | 'policy'>,
  model: ChatModel,
  question: Question<T>,
): Promise<T> {
  const { modelSpend } = deps.db.queries;
  const day = today(deps);
  const booked = await book(deps, day, model.cost(question));

  const settle = (tokens = booked): Promise<unknown> =>
    modelSpend.updateMany({ where: { day }, data: { tokens: { increment: tokens - booked } } });
  const asked = performance.now();
  const note = (failed: boolean, tokens?: number): Promise<void> =>
    noteModelCall(deps, { failed, tokens, durationMs: Math.round(performance.now() - asked) });
  try {
    const { answer, tokens } = await model.ask(question, booked);
    await Promise.all([settle(tokens), note(false, tokens)]);
    return answer;
  } catch (error) {
    if (error instanceof ModelFailure)
      await Promise.all([settle(error.facts.tokens), note(true, error.facts.tokens)]);
    throw error;
  }
}

/** Books the most that a call can cost, or what is left of the budget where that is still enough. */
async function book(
  { db, policy }: Pick<Deps, 'db' | 'policy'>,
  day: string,
  { least, most }: TokenRange,
): Promise<number> {
  const { modelSpend } = db.queries;
  const budget = policy.dailyTokenBudget;
  await modelSpend.createMany({ data: { day, tokens: 0, calls: 0 }, skipDuplicates: true });
  for (;;) {
    const left = budget - (await modelSpend.findUniqueOrThrow({ where: { day } })).tokens;
    if (left < least) {
      const message = `The daily budget of ${budget.toLocaleString('en')} model tokens has too little left for a call.`;
      throw new ModelFailure(message, { retryable: false });
    }
    const booked = Math.min(most, left);
    const { count } = await modelSpend.updateMany({
      where: { day, tokens: { lte: budget - booked } },
      data: { tokens: { increment: booked }, calls: { increment: 1 } },
    });
    // Otherwise another call booked first.
    if (count > 0) return booked;
  }
}
