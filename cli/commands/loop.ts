import { realpathSync } from 'node:fs';
import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { createClient } from '../../clients/typescript/index.js';
import { Duration, parseInput, Words } from '../../domain/parse.js';
import { NewTask, type Task } from '../../domain/tasks/task.js';
import { plural } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { checkoutAt } from '../checkout/identity.js';
import { connectionFor } from '../connect.js';
import type { LoopEnd } from '../loop/loop.js';
import { invocation, printable, report, warn } from '../output.js';

/** Apart from 1, which is an error, so that a script can tell them apart. */
const NOT_PASSED = 2;
/** The longest that a timer can be set for. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

interface Options {
  agent: string;
  check: string;
  project?: string;
  agentType: string;
  step?: string[];
  maxAttempts?: number;
  timeout: string;
  wait?: boolean;
  fresh?: boolean;
  verbose?: boolean;
}

export function addLoopCommand(program: Command): void {
  program
    .command('loop <goal>')
    .description('run an agent until a check passes, with a journal that stops it repeating itself')
    .requiredOption('--agent <command>', 'gets its prompt on stdin, or in place of {prompt}')
    .requiredOption('--check <command>', 'exits 0 when the goal is met')
    .option('-p, --project <id>', "the project (default: this checkout's)")
    .option('-a, --agent-type <name>', 'the kind of agent', 'coding')
    .option('--step <name>', 'a step whose rules apply; may be repeated', repeated)
    .option('--max-attempts <count>', 'before a person is asked (default: 6)', wholeNumber)
    .option('--timeout <duration>', 'for one run of the agent or the check', '30m')
    .option('--wait', 'wait for guidance instead of exiting')
    .option('--fresh', "cancel this goal's unfinished task instead of resuming it")
    .option('--verbose', 'show what the agent and the check print')
    .action(async (goal: string, options: Options, command: Command) => {
      const end = await loop(goal, options, command);
      report(command, end, describe);
      if (!end.passed) process.exitCode = NOT_PASSED;
    });
}

async function loop(goal: string, options: Options, command: Command): Promise<LoopEnd> {
  const [{ runLoop }, { openWorkspace }] = await Promise.all([
    import('../loop/loop.js'),
    import('../loop/progress.js'),
  ]);
  const folder = realpathSync(process.cwd());
  const checkout = checkoutAt(folder);
  const given = {
    ...options,
    title: goal,
    project: options.project ?? checkout.project,
    steps: options.step,
  };
  const { title, project, agentType, steps } = parseInput(NewTask, given);
  const plan = {
    ...{ goal: title, project, agentType, steps, folder },
    agent: parseInput(Words, options.agent, ['--agent']),
    check: parseInput(Words, options.check, ['--check']),
    maxAttempts: options.maxAttempts,
    timeoutMs: Math.min(parseInput(Duration, options.timeout, ['--timeout']), LONGEST_TIMEOUT),
    say: warn,
    onOutput: options.verbose ? (text: string) => process.stderr.write(printable(text)) : undefined,
  };
  const client = createClient({ ...connectionFor(command, 'agent'), asAgent: true });
  const onWait = options.wait ? (task: Task) => warn(`\n${askForGuidance(task)}\nWaiting…`) : undefined;
  const workspace = openWorkspace(homeFolder(), checkout.root, folder, title);
  return runLoop(client, workspace, plan, { fresh: options.fresh === true, onWait });
}

function askForGuidance({ id, stuckReason }: Task): string {
  return `This needs a person: ${stuckReason}\nGuide it with: ${invocation()} task guide ${id} "what to try"`;
}

function describe({ passed, task, attempts }: LoopEnd): string {
  if (!task) return 'The check already passes.';
  if (task.status === 'needs-human') return `\n${askForGuidance(task)}\nThen run the same loop again.`;
  if (!passed) return `\nThe check still fails, and ${task.id} is ${task.status}.`;
  const pass = attempts.findLast((attempt) => attempt.passed);
  if (!pass) return '\nThe check passes now, after a change made outside the loop.';
  return `\nPassed in ${plural(attempts.length, 'attempt')}. What worked: ${pass.tried}`;
}
