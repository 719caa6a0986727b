import type { LearnLoopForm, SettingsFile } from '../agents/settings-files.js';

/** By this line we know the file as ours. Without it, the file is its user's and is left alone. */
const OUR_MARK = '<!-- Written by `lessonloop init`. Delete this line to keep your own changes. -->';

const DESCRIPTION = 'Work on a task in cycles, with a journal that refuses to repeat a failed attempt';

const STEPS = `Use the tools of the \`lessonloop\` MCP server.

1. Call \`task_start\`, and read the rules and lessons that it gives. Decide which command checks the result.
2. Think of one change that the journal does not rule out, and describe it to \`attempt_check\`. If it is refused as a
   repeat, read the earlier lesson and think of another.
3. Make the change and run the check.
4. Call \`attempt_record\` with what you tried, what the check said, and what the next cycle should know.
5. If the check passed, call \`task_finish\` and tell the user what worked. Otherwise go back to 2.

After six attempts, or with no new idea, call \`task_stuck\`, and ask the user for guidance.`;

const page = (...parts: string[]): string => `${parts.join('\n\n')}\n`;
const GIVEN_TASK = 'The task is the one that the user gave with this command.';

const FORMS: Record<LearnLoopForm, string> = {
  command: page(
    `---\ndescription: ${DESCRIPTION}\nargument-hint: <task>\n---`,
    OUR_MARK,
    'Task: $ARGUMENTS',
    STEPS,
  ),
  skill: page(`---\nname: learn-loop\ndescription: ${DESCRIPTION}\n---`, OUR_MARK, GIVEN_TASK, STEPS),
  toml: page(`# ${OUR_MARK}\ndescription = "${DESCRIPTION}"\nprompt = '''\nTask: {{args}}`, `${STEPS}\n'''`),
  page: page(`# ${DESCRIPTION}`, OUR_MARK, GIVEN_TASK, STEPS),
};

export function learnLoopFile(path: string, form: LearnLoopForm): SettingsFile {
  const content = FORMS[form];
  return {
    path,
    holds: 'learn-loop command',
    install: (text) =>
      text === '' || (text.includes(OUR_MARK) && text.replaceAll('\r\n', '\n') !== content) ? content : text,
    uninstall: (text) => (text.includes(OUR_MARK) ? '' : text),
  };
}
