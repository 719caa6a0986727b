import { type Group, rootOf, TemplateMiner } from '../../domain/logs/miner.js';
import { gistOf } from '../../domain/logs/record.js';
import { redact } from '../../domain/text/redact.js';
import { readRecords } from './records.js';

export interface Pattern {
  template: string;
  count: number;
  /** Where each of its records starts, from 1. */
  lines: Uint32Array;
}

/** A file's patterns, largest first. Only `withLines` makes memory grow with the file, by a few bytes a line. */
export async function findPatterns(path: string, withLines: boolean): Promise<Pattern[]> {
  const miner = new TemplateMiner();
  const groupAt: (Group | undefined)[] = [];
  for await (const records of readRecords(path)) {
    for (const { line, record } of records) {
      const group = miner.add(gistOf(record.message).body);
      if (withLines) groupAt[line] = group;
    }
  }
  const patterns = new Map(
    miner.settle().map((group) => {
      const lines = new Uint32Array(withLines ? group.count : 0);
      return [group, { template: redact(group.template), count: group.count, lines, filled: 0 }];
    }),
  );
  groupAt.forEach((group, line) => {
    const pattern = group && patterns.get(rootOf(group));
    if (pattern) pattern.lines[pattern.filled++] = line;
  });
  return [...patterns.values()].map(({ template, count, lines }) => ({ template, count, lines }));
}

const LINES_PER_PIECE = 10_000;

/** `{patterns: […]}` in pieces, one pattern on each line, so that no string holds a million line numbers. */
export function* patternsAsJson(patterns: Pattern[]): Generator<string> {
  yield '{"patterns": [';
  for (const [i, { template, count, lines }] of patterns.entries()) {
    yield `${i > 0 ? ',' : ''}\n  {"template": ${JSON.stringify(template)}, "count": ${count}, "lines": [`;
    for (let from = 0; from < lines.length; from += LINES_PER_PIECE)
      yield (from > 0 ? ',' : '') + lines.subarray(from, from + LINES_PER_PIECE).join(',');
    yield ']}';
  }
  yield '\n]}\n';
}
