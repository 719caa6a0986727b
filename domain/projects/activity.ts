import { clip, oneLine } from '../text/clip.js';
import { withoutControls } from '../text/inert.js';
import { marked } from './readme.js';

/**
 * A task changes the state of its project if it has a verdict, and either reports what it did or took real work.
 * A question that was answered in three reads does not.
 */
export const SIGNIFICANT = { attempts: 2, actions: 10 } as const;
export const RECENT_TASKS = 8;

export interface RecentTask {
  title: string;
  summary: string | null;
  agentType: string;
  outcome: string | null;
  endedAt: Date | null;
}

/** A task's words as one inert line: they cannot close the marked section, or open a comment or a link. */
function taskLine(text: string, limit: number): string {
  return clip(withoutControls(oneLine(text)), limit)
    .replaceAll('<', '&lt;')
    .replace(/\[|%(?=%)/g, '\\$&');
}

/** The marked section of a README, from its significant tasks, latest first. */
export function activitySection(tasks: RecentTask[]): string {
  const lines = tasks.map(({ title, summary, agentType, outcome, endedAt }) => {
    const report = summary ? `: ${taskLine(summary, 240)}` : '';
    return `- ${endedAt?.toISOString().slice(0, 10)}, ${agentType}, ${outcome}. ${taskLine(title, 120)}${report}`;
  });
  return marked(['## Recent work', '', ...lines].join('\n'));
}
