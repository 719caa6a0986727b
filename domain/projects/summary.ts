import { LIMITS } from '../limits.js';
import { API_PREFIX } from '../links.js';
import { FEWEST_TASKS, type Tally } from '../orchestrator/evidence.js';
import { clip, oneLine, plural } from '../text/clip.js';
import type { RecentTask } from './activity.js';
import { asSentence, type Digest } from './digest.js';

export interface ProjectRecord {
  /** Of the tasks that have a verdict. */
  agentTypes: (Tally & { agentType: string })[];
  /** Significant tasks, latest first. */
  recent: RecentTask[];
}

const SHOWN_TASKS = 3;
const SHOWN_AGENT_TYPES = 4;

const quoted = (tasks: RecentTask[]): string =>
  tasks
    .slice(0, SHOWN_TASKS)
    .map(({ title }) => JSON.stringify(clip(oneLine(title), 80)))
    .join(', ');

/** Ranks by the rate to expect next, so that one lucky task does not lead nineteen of twenty. */
const expectedRate = ({ tasks, succeeded }: Tally): number => (succeeded + 1) / (tasks + 2);

/** The orchestrator's view of a project.  */
export function projectSummary(
  project: string,
  digest: Digest,
  { agentTypes, recent }: ProjectRecord,
): string {
  const ranked = agentTypes.toSorted((a, b) => expectedRate(b) - expectedRate(a)).slice(0, SHOWN_AGENT_TYPES);
  const done = recent.filter(({ outcome }) => outcome === 'succeeded');
  // A failure that a later task of the same title made good is no concern.
  const failed = recent.filter(
    (task) => task.outcome === 'failed' && recent.find(({ title }) => title === task.title) === task,
  );
  const sum = (part: keyof Tally): number => agentTypes.reduce((total, tally) => total + tally[part], 0);
  const record = ranked.map(({ agentType, tasks, succeeded }) => {
    const caveat = tasks < FEWEST_TASKS ? ' (too few to judge)' : '';
    return `\`${agentType}\` succeeded in ${succeeded} of ${plural(tasks, 'task')}${caveat}`;
  });

  const parts: [string, (string | false)[]][] = [
    ['Purpose', [digest.purpose]],
    ['Stack', [digest.stack.join(digest.stack.some((entry) => /[,:]/.test(entry)) ? '; ' : ', ')]],
    [
      'State',
      [
        ...digest.state,
        ranked.length > 0 && `${sum('succeeded')} of ${plural(sum('tasks'), 'task')} succeeded`,
      ],
    ],
    ['Concerns', [...digest.concerns, failed.length > 0 && `Recently failed: ${quoted(failed)}`]],
    ['Active work', [...digest.activeWork, done.length > 0 && `Recently done: ${quoted(done)}`]],
    ['Agent types', [record.join('; ')]],
  ];
  const lines = parts.flatMap(([name, points]) => {
    const said = points.flatMap((point) => (point ? asSentence(point) : []));
    return said.length > 0 ? `- **${name}:** ${said.join(' ')}` : [];
  });
  const silent = parts.filter(([, points]) => !points.some(Boolean)).map(([name]) => name.toLowerCase());
  if (silent.length > 0) lines.push(`- **Not known:** ${silent.join(', ')}.`);
  const [best] = ranked.filter(({ succeeded }) => succeeded > 0);
  const ask = best ? `a \`${best.agentType}\` agent` : 'an agent';
  const detail = `For detail, read \`${API_PREFIX}/projects/${project}/readme\` or ask ${ask} in this project.`;
  const body = clip(
    `# Project ${project}\n\n${lines.join('\n')}`,
    LIMITS.memoryCharacters - detail.length - 2,
  );
  return `${body}\n\n${detail}`;
}
