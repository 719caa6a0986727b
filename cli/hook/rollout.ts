import { fieldsOf, parsed } from '../agents/json.js';
import { followResults } from '../agents/rollout-results.js';
import type { ToolResult } from '../agents/tool-result.js';
import { tailOf } from './transcript.js';

/** Enough for a long turn, and read in a few milliseconds. */
const TAIL_BYTES = 2 * 1024 * 1024;

/** How the latest calls in a Codex rollout ended. Its hooks often do not say. */
export function latestResults(path: string, mentioning = '"call_id"'): Map<string, ToolResult> {
  const { results, read } = followResults();
  for (const line of tailOf(path, TAIL_BYTES).split('\n')) {
    if (line.includes(mentioning)) read(fieldsOf(fieldsOf(parsed(line)).payload));
  }
  return results;
}
