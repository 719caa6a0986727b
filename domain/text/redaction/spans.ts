export const REDACTED = '[redacted]';

/** Where a secret stands in a text. The end is exclusive. */
export type Span = readonly [start: number, end: number];

/** Every match of a global pattern. `matchAll` copies its pattern at each call, which costs more than most searches. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** What a sticky pattern matches at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

export const spanOf = (match: RegExpExecArray): Span => [match.index, endOf(match)];

/** Spans that overlap or touch become one mark. */
export function hide(text: string, spans: Span[]): string {
  let [kept, from] = ['', -1];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start > from) kept += text.slice(Math.max(from, 0), start) + REDACTED;
    from = Math.max(from, end);
  }
  return kept + text.slice(Math.max(from, 0));
}
