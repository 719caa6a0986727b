import { z } from 'zod';
import { wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';

export const RuleFilter = z.object({
  text: wordsUpTo(200).optional().describe('Words that it or its paths contain, in any order and case'),
  project: Name.optional().describe("Leave out other projects' rules"),
});
export type RuleFilter = z.infer<typeof RuleFilter>;

interface Searched {
  text: string;
  project: string | null;
  paths: string[];
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

export function rulesMatching<Rule extends Searched>(
  rules: Rule[],
  { text = '', project }: RuleFilter,
): Rule[] {
  const sought = folded(text).split(/\s+/);
  return rules.filter((rule) => {
    const words = folded([rule.text, ...rule.paths].join(' '));
    const reaches = !project || !rule.project || rule.project === project;
    return reaches && sought.every((word) => words.includes(word));
  });
}
