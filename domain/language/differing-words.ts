import { diffWords } from 'diff';

/** A stretch of a sentence. Joined in order, a sentence's stretches give it back exactly. */
export interface Stretch {
  text: string;
  /** The other sentence does not have these words here. */
  differs: boolean;
}

/** Each of two sentences in stretches, for marking where they differ. */
export function differingWords(a: string, b: string): [Stretch[], Stretch[]] {
  return [against(a, b), against(b, a)];
}

/** `diffWords` keeps the spacing of its second text only, so each sentence takes that place in turn. */
function against(own: string, other: string): Stretch[] {
  const stretches: Stretch[] = [];
  let shown = 0;
  let read = 0;
  for (const { value, added, removed } of diffWords(other, own)) {
    const text = value.trim();
    const start = removed ? -1 : own.indexOf(text, read);
    if (start < 0) continue;
    read = start + text.length;
    if (!added) continue;
    stretches.push({ text: own.slice(shown, start), differs: false }, { text, differs: true });
    shown = read;
  }
  return [...stretches, { text: own.slice(shown), differs: false }].filter(({ text }) => text !== '');
}
