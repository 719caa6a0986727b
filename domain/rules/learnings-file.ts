import { oneLine } from '../text/clip.js';
import { inertMarkdown } from '../text/inert.js';

export const learningsPath = (step: string): string => `/learnings/${step}.md`;

interface ListedRule {
  text: string;
  project: string | null;
  paths: string[];
}

export function renderLearnings(step: string, rules: ListedRule[]): string {
  const body = rules.map((rule) => `- ${oneLine(limitsOf(rule) + rule.text)}`).join('\n');
  return `# Learnings: ${step}\n\n${inertMarkdown(body) || 'This step has no rules.'}\n`;
}

/** `Only in the project shop, for `src/**`: `, or nothing for a rule that holds everywhere. */
export function limitsOf({ project, paths }: Omit<ListedRule, 'text'>): string {
  const limits = [
    project && `in the project ${project}`,
    paths.length > 0 && `for ${paths.map((path) => `\`${path}\``).join(', ')}`,
  ].filter(Boolean);
  return limits.length > 0 ? `Only ${limits.join(', ')}: ` : '';
}
