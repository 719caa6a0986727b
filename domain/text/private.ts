const TAG = /<(\/?)private(?:\s[^<>]{0,100})?>/gi;

/**
 * Replaces each part that is marked `<private>…</private>`, nested ones included. Some logs print the opening tag alone,
 * so only in what a person typed does a tag that is never closed hide the rest.
 */
export function hidePrivate(text: string, mark: string, { typed = false } = {}): string {
  let [kept, from, opened, depth] = ['', 0, 0, 0];
  for (const { 0: tag, 1: closes, index } of text.includes('<') ? text.matchAll(TAG) : []) {
    if (!closes && depth++ === 0) opened = index;
    if (!closes || depth === 0) continue;
    depth -= 1;
    if (opened >= from) kept += text.slice(from, opened) + mark;
    from = index + tag.length;
  }
  if (!typed || depth === 0) return kept + text.slice(from);
  return opened >= from ? kept + text.slice(from, opened) + mark : kept;
}
