import { plainForm } from '../language/terms.js';
import { holdsForm } from '../learning/common-form.js';
import { adviceIn, codeIn } from '../learning/wording.js';
import { CLIPS } from '../limits.js';
import { head } from '../text/clip.js';

/** Gives a test of whether a checkout's own instructions, such as its AGENTS.md, say what a lesson would. */
export function coveredByInstructions(instructions: string): (lesson: string) => boolean {
  if (instructions === '') return () => false;
  const read = head(instructions, CLIPS.instructions);
  const [lines, plain] = [read.split('\n'), plainForm(read)];
  return (lesson) => {
    const advised = codeIn(adviceIn(lesson));
    if (plain.includes(plainForm(lesson))) return true;
    const [about = ''] = codeIn(lesson);
    // Instructions that name a path which is not there are the cause of the mistake.
    if (lesson.includes('does not exist') && read.includes(about)) return false;
    // A plain word says the same only beside what the lesson is about.
    const says = (line: string, span: string): boolean =>
      holdsForm(line, span.replace(/^\.\//, '')) && (!/^\w+$/.test(span) || line.includes(about));
    const hasAdvice = adviceIn(lesson) !== lesson;
    if (advised.length === 0) return false;
    return hasAdvice
      ? advised.every((span) => lines.some((line) => says(line, span)))
      : /\b(?:run|use)\b/i.test(lesson) && lines.some((line) => advised.every((span) => says(line, span)));
  };
}
