import { z } from 'zod';
import { DEFAULT_BUDGET } from '../limits.js';
import { sum, tally, unique } from '../tally.js';
import { limitsOf } from './learnings-file.js';
import { GLOBAL_STEP } from './proposal.js';

/** What a context spends on its opening, its closing and the heading of the rules. */
const FRAME_CHARACTERS = 200;
const BULLET_CHARACTERS = '- \n'.length;

export const Step = z.object({
  name: z.string(),
  ruleCount: z.int(),
  agentTypes: z.array(z.string()).describe('Their tasks get its rules without naming it'),
  pendingProposals: z.int(),
  characters: z.int().describe('The most that rules take of the context of a task that gets this step'),
  budget: z.int(),
  warning: z.string().nullable().describe('Set once some of those rules do not fit the default budget'),
  overBudgetIn: z
    .array(z.string())
    .describe('The projects that the warning is for, fullest first. None if for all'),
  unbound: z
    .boolean()
    .describe('It has rules, and no reviewer has yet said which agent types get them, if any'),
});
export type Step = z.infer<typeof Step>;

export interface Binding {
  name: string;
  agentTypes: string[];
}

interface SizedRule {
  step: string | null;
  project: string | null;
  paths: string[];
  text: string;
}

/** The steps whose rules a task gets, in order of precedence. */
export function stepsOfTask(bindings: Binding[], agentType: string, named: string[] = []): string[] {
  const bound = bindings.filter(({ agentTypes }) => agentTypes.includes(agentType));
  return unique([GLOBAL_STEP, ...named, ...bound.map(({ name }) => name)]);
}

/** Where a rule learned from a task belongs: the nearest step that the task gets, else one for its agent type. */
export function stepToLearnIn(bindings: Binding[], task: { agentType: string; steps: string[] }): string {
  const [, nearest = task.agentType] = stepsOfTask(bindings, task.agentType, task.steps);
  return nearest;
}

/** A step shares the budget with `global` and with the other steps of its agent types. */
export function loadOf(
  { name, agentTypes }: Binding,
  bindings: Binding[],
  rules: SizedRule[],
): Pick<Step, 'characters' | 'budget' | 'warning' | 'overBudgetIn'> {
  const companies = [[GLOBAL_STEP, name], ...agentTypes.map((type) => stepsOfTask(bindings, type))];
  const loads = companies
    .flatMap((steps) => loadsOf(rules.filter(({ step }) => step && steps.includes(step))))
    .sort((a, b) => b.characters - a.characters);
  const characters = loads[0]?.characters ?? 0;
  const over = unique(loads.filter((load) => load.characters > DEFAULT_BUDGET).map(({ project }) => project));
  const overBudgetIn = over.includes(null) ? [] : over.flatMap((project) => project ?? []);
  const warning =
    over.length > 0
      ? `In ${projectsInWords(overBudgetIn)}, the rules of a task in the step ${name} take up to ${characters.toLocaleString('en')} characters, and its context holds ${DEFAULT_BUDGET.toLocaleString('en')}. Some are left out, and no lessons fit. Shorten, remove or limit rules.`
      : null;
  return { characters, budget: DEFAULT_BUDGET, warning, overBudgetIn };
}

function projectsInWords(projects: string[]): string {
  if (projects.length === 0) return 'every project';
  return `the ${projects.length === 1 ? 'project' : 'projects'} ${new Intl.ListFormat('en').format(projects)}`;
}

/** What rules take of a task's context: in each project that has its own, and in any other, which is null. */
function loadsOf(rules: SizedRule[]): { project: string | null; characters: number }[] {
  if (rules.length === 0) return [];
  const size = (some: SizedRule[]): number => sum(some.map(lineLength));
  const shared = FRAME_CHARACTERS + size(rules.filter(({ project }) => project === null));
  return tally(rules, ({ project }) => project ?? '').map((same) => {
    const [{ project }] = same;
    return { project, characters: shared + (project === null ? 0 : size(same)) };
  });
}

function lineLength({ text, paths }: SizedRule): number {
  return BULLET_CHARACTERS + limitsOf({ project: null, paths }).length + text.length;
}
