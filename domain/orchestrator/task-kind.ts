import { z } from 'zod';

export const TaskKind = z.enum([
  'bug-fix',
  'feature',
  'refactoring',
  'testing',
  'documentation',
  'upgrade',
  'performance',
  'review',
  'release',
  'investigation',
  'other',
]);
export type TaskKind = z.infer<typeof TaskKind>;

/** Where two words match, the earlier decides: "Fix the docs build" is a fix, and "Document the fix" is not. */
const WORDS: [TaskKind, RegExp][] = [
  [
    'bug-fix',
    /\b(?:(?:hot|bug)?fix(?:es|ing)?|bugs?|repair|resolve|debug|crash\w*|broken|fail\w*|regression|errors?|incorrect\w*|wrong)\b|修复|修正/i,
  ],
  ['refactoring', /\b(?:refactor\w*|clean ?up|rename|simplify|extract|restructure|tidy)\b|重构/i],
  ['testing', /\b(?:tests?|testing|coverage|e2e)\b|测试|テスト/i],
  ['documentation', /\b(?:docs?|document\w*|docstrings?|readme|changelog|tutorial)\b|文档/i],
  ['upgrade', /\b(?:upgrade|bump|migrat\w+|deps|dependenc(?:y|ies))\b|升级/i],
  ['performance', /\b(?:perf|performance|optimi[sz]\w+|speed up|slow|latency)\b|性能/i],
  ['review', /\b(?:review|audit)\b|审查/i],
  ['release', /\b(?:release|deploy\w*|publish|roll ?out|ci)\b|部署|发布/i],
  ['investigation', /\b(?:investigate|research|analy[sz]e|explain|why|find out)\b|调查/i],
];

/** These open a feature's title, unless all that is added is tests or documents. */
const MAKING =
  /^(?:feat(?:ure)?|add|implement|create|build|support|introduce|allow|write)\b|^(?:添加|新增|实现)/i;
const MADE_AT_ONCE =
  /^\S+ (?:\S+ ){0,2}(?:(tests?|coverage)|docs?|documentation|docstrings?|readme|changelog)\b/i;

export function kindOfTask(title: string): TaskKind {
  if (MAKING.test(title)) {
    const made = MADE_AT_ONCE.exec(title);
    return made ? (made[1] ? 'testing' : 'documentation') : 'feature';
  }
  const matches = WORDS.map(([kind, words]) => ({ kind, at: title.search(words) })).filter(
    ({ at }) => at >= 0,
  );
  return matches.toSorted((a, b) => a.at - b.at)[0]?.kind ?? 'other';
}
