const TASK_HEADING = /^(?=## )/m;

/** Editors change line ends, and add or trim spaces before them. */
const bare = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/[ \t]+$/gm, '');

/**
 * What to append to a journal file so that it holds all of `journal`, the task's as Markdown. Nothing in the file
 * changes, and an entry that it has is not added again, so this is safe to repeat after a kill.
 */
export function journalAddition(file: string, taskId: string, journal: string): string {
  const blocks = journal.trimEnd().split('\n\n');
  const at = blocks.findIndex((block) => block.startsWith('## '));
  const mark = `<!-- ${taskId} -->`;
  const sections = bare(file).split(TASK_HEADING);
  const written = sections.filter((section) => section.includes(mark)).join('');
  const missing = blocks.slice(at + 1).filter((block) => !written.includes(bare(block)));
  if (missing.length === 0) return '';

  const blank = file.trim() === '';
  const opening = blank ? blocks.slice(0, at) : [];
  const heading = sections.at(-1)?.includes(mark) ? [] : [`${blocks[at]}\n${mark}`];
  const gap = blank || /\n\r?\n$/.test(file) ? '' : file.endsWith('\n') ? '\n' : '\n\n';
  const text = `${gap}${[...opening, ...heading, ...missing].join('\n\n')}\n`;
  return file.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
