import { z } from 'zod';
import { DEFAULT_BUDGET } from '../limits.js';
import { tally, unique } from '../tally.js';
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
): Pick<Step, 'characters' | 'budget' | 'warning'> {
  const companies = [[GLOBAL_STEP, name], ...agentTypes.map((type) => stepsOfTask(bindings, type))];
  const characters = Math.max(
    ...companies.map((steps) => charactersOf(rules.filter(({ step }) => step && steps.includes(step)))),
  );
  const warning =
    characters > DEFAULT_BUDGET
      ? `The rules of a task in the step ${name} take up to ${characters.toLocaleString('en')} characters, and its context holds ${DEFAULT_BUDGET.toLocaleString('en')}. Some are left out, and no lessons fit. Shorten, remove or limit rules.`
      : null;
  return { characters, budget: DEFAULT_BUDGET, warning };
}

/** A task is in one project, so only the project with the most counts. */
function charactersOf(rules: SizedRule[]): number {
  if (rules.length === 0) return 0;
  const size = (some: SizedRule[]): number => some.reduce((sum, rule) => sum + lineLength(rule), 0);
  const limited = rules.filter(({ project }) => project !== null);
  const largest = Math.max(0, ...tally(limited, ({ project }) => project ?? '').map(size));
  return FRAME_CHARACTERS + size(rules) - size(limited) + largest;
}

function lineLength({ text, paths }: SizedRule): number {
  return BULLET_CHARACTERS + limitsOf({ project: null, paths }).length + text.length;
}
