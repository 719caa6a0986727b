import { oneLine } from '../text/clip.js';

export const learningsPath = (step: string): string => `/learnings/${step}.md`;

export function renderLearnings(step: string, rules: { text: string }[]): string {
  const body = rules.map((rule) => `- ${oneLine(rule.text)}`).join('\n') || 'This step has no rules.';
  return `# Learnings: ${step}\n\n${body}\n`;
}
