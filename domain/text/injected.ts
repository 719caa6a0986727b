export const CONTEXT_TAG = 'lessonloop-context';

const CONTEXT_BLOCK = new RegExp(`<${CONTEXT_TAG}>[\\s\\S]*?(?:</${CONTEXT_TAG}>|$)`, 'g');
/** A line of a context, or a lesson in the wording that reflection gives it. */
const LESSON_LINE = /^.*?(?:\bmem_[a-z\d]{10} \(|(?:fails? with|in this project \() ?“).*$/gm;

/** Removes what we gave the agent, so that a lesson which comes back in a transcript is not its own evidence. */
export function withoutInjected(text: string): string {
  return text.replace(CONTEXT_BLOCK, '').replace(LESSON_LINE, '');
}
