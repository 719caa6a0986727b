import type { Answer } from '../../domain/conversations/event.js';
import type { Agent } from '../agents/agents.js';

/** The ids of an answer's lessons whose cited code is gone. */
export async function lostLessons({ cited }: Answer, root: string): Promise<string[]> {
  if (cited.length === 0) return [];
  const { hasLostSource } = await import('../checkout/citations.js');
  return cited.filter(({ citations }) => hasLostSource(root, citations)).map(({ id }) => id);
}

/** Each lesson stands on a line of its own. A heading or a context that is left empty goes too. */
export function withoutLessons(context: string, ids: string[]): string {
  if (ids.length === 0) return context;
  const lines = context.split('\n').filter((line) => !ids.some((id) => line.startsWith(`- ${id} `)));
  const text = lines.join('\n').replace(/\n\n## .*(?=\n\n|\n<\/)/g, '');
  return text.includes('\n- ') ? text : '';
}

/** What the hook prints. It never allows, denies or prolongs anything: those are the person's to decide. */
export function outputFor(agent: Agent, eventName: string, context: string, notice: string): string {
  if (context === '' && notice === '') return '';
  if (agent !== 'cursor') {
    return JSON.stringify({
      systemMessage: notice || undefined,
      hookSpecificOutput: context ? { hookEventName: eventName, additionalContext: context } : undefined,
    });
  }
  // Cursor shows a hook's message only when the hook blocks, so the model is asked to pass it on.
  const relayed = notice && `The user has not seen this notice, which is meant for them: ${notice}`;
  return JSON.stringify({
    ...(eventName === 'beforeSubmitPrompt' && { continue: true, user_message: notice || undefined }),
    additional_context: [context, relayed].filter(Boolean).join('\n\n'),
  });
}
