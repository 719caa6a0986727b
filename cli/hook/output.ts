import type { Answer } from '../../domain/conversations/event.js';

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
