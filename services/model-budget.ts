import { type ChatModel, ModelFailure, type Question } from '../adapters/chat-model.js';
import type { Deps } from './deps.js';
import { noteModelCall } from './logs/own.js';

export { ModelFailure };

/** Fewer than any tokeniser needs for prose or code, so the estimate errs towards spending less. */
const BYTES_PER_TOKEN = 2.5;
/** The chat template and the answer's schema. */
const OVERHEAD_TOKENS = 200;

const today = ({ now }: Deps): string => now().toISOString().slice(0, 10);

export async function tokensSpentToday(deps: Deps): Promise<number> {
  return (await deps.db.queries.modelSpend.findUnique({ where: { day: today(deps) } }))?.tokens ?? 0;
}

/**
 * Asks the model within the installation's daily budget. The most that a call can cost is booked before it
 * and settled after it, so a crash, a retry or a second worker cannot overspend.
 */
export async function askWithinBudget<T>(deps: Deps, model: ChatModel, question: Question<T>): Promise<T> {
  const { modelSpend } = deps.db.queries;
  const budget = deps.policy.dailyTokenBudget;
  const day = today(deps);
  const promptTokens = Math.ceil(
    Buffer.byteLength(question.instructions + question.prompt) / BYTES_PER_TOKEN,
  );
  const booked = promptTokens + OVERHEAD_TOKENS + question.maxTokens;

  await modelSpend.createMany({ data: { day, tokens: 0, calls: 0 }, skipDuplicates: true });
  const { count } = await modelSpend.updateMany({
    where: { day, tokens: { lte: budget - booked } },
    data: { tokens: { increment: booked }, calls: { increment: 1 } },
  });
  if (count === 0) {
    throw new ModelFailure(`The daily budget of ${budget.toLocaleString('en')} model tokens is spent.`, {
      retryable: false,
    });
  }

  const settle = (tokens = booked): Promise<unknown> =>
    modelSpend.updateMany({ where: { day }, data: { tokens: { increment: tokens - booked } } });
  const asked = performance.now();
  const note = (failed: boolean, tokens?: number): Promise<void> =>
    noteModelCall(deps, { failed, tokens, durationMs: Math.round(performance.now() - asked) });
  try {
    const { answer, tokens } = await model.ask(question);
    await Promise.all([settle(tokens), note(false, tokens)]);
    return answer;
  } catch (error) {
    if (error instanceof ModelFailure)
      await Promise.all([settle(error.facts.tokens), note(true, error.facts.tokens)]);
    throw error;
  }
}
