import type { Json } from './redact.js';

/** Undefined if the text is not JSON. A byte order mark or space around it does no harm. */
export function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
