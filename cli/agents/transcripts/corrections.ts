import { startProgress } from '../../../adapters/progress.js';
import type { Client } from '../../../clients/typescript/index.js';
import type { ReadPrompt } from '../../../domain/conversations/prompt.js';
import { type FoundCorrections, PAST_PROMPTS_PER_REQUEST } from '../../../domain/corrections/past.js';
import { messageOf } from '../../../domain/errors.js';
import { containment } from '../../../domain/language/terms.js';

/** What a person typed in a conversation, as much as the server is sent. */
export interface TypedPrompt extends Omit<ReadPrompt, 'title'> {
  at?: string;
}

/** Has the server keep the instructions in conversations' prompts. They go oldest first, so the latest word stands. */
export async function sendCorrections(
  client: Client,
  conversations: Map<string, TypedPrompt[]>,
): Promise<FoundCorrections> {
  const prompts = [...conversations]
    .flatMap(([taskId, typed]) =>
      withoutUndone(typed).map((prompt, i) => ({ ...prompt, taskId, position: i + 1 })),
    )
    .sort((a, b) => (a.at ?? '').localeCompare(b.at ?? ''));
  const all: FoundCorrections = { kept: [] };
  if (prompts.length === 0) return all;
  // An agent's program may take ten minutes, after its other calls. A request sent again would be paid for again.
  const { patientFetch } = await import('../../../adapters/patient-fetch.js');
  const progress = startProgress('Finding corrections (with a model, this can take minutes)', prompts.length);
  for (let start = 0; start < prompts.length; start += PAST_PROMPTS_PER_REQUEST) {
    const batch = prompts
      .slice(start, start + PAST_PROMPTS_PER_REQUEST)
      // Once the model has failed it is asked no more, and the next import goes on from there.
      .map((prompt) => (all.problem ? { ...prompt, sentences: undefined } : prompt));
    try {
      const { kept, problem } = await client.importCorrections({ prompts: batch }, { fetch: patientFetch });
      all.kept.push(...kept);
      all.problem ??= problem;
    } catch (error) {
      all.problem = messageOf(error);
      break;
    }
    progress.advance(batch.length);
  }
  progress.stop();
  return all;
}

/** "Forget that" takes back the prompt before it, and "forget that we use pnpm" every statement that says so. */
function withoutUndone(typed: TypedPrompt[]): TypedPrompt[] {
  const forgettings = typed.flatMap(({ statements }, index) =>
    statements.flatMap((statement) =>
      statement.type === 'forget' ? [{ index, about: statement.about }] : [],
    ),
  );
  return typed.map((prompt, i) => {
    const later = forgettings.filter(({ index }) => index > i);
    if (later.some(({ index, about }) => !about && index === i + 1))
      return { ...prompt, statements: [], sentences: [] };
    const stands = (text: string): boolean =>
      !later.some(({ about }) => about && containment(about, text) === 1);
    return {
      ...prompt,
      statements: prompt.statements.filter(
        (statement) => statement.type === 'remember' && stands(statement.text),
      ),
      sentences: prompt.sentences.filter(stands),
    };
  });
}
