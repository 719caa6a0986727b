import type { Command } from 'commander';
import { TaskFilter } from '../../domain/contract/tasks.js';
import { parseInput } from '../../domain/parse.js';
import { type AttemptCheck, journalBlocks } from '../../domain/tasks/journal.js';
import { Completion, Outcome, type Task, TaskStatus } from '../../domain/tasks/task.js';
import { clip } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { projectOption } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

export function addTaskCommands(program: Command): void {
  const task = program.command('task').description('list, follow and steer tasks');
  addReading(task);
  addWorking(task);
  addSteering(task);
}

function addReading(task: Command): void {
  task
    .command('list')
    .description('list tasks, newest first')
    .option('-p, --project <id>')
    .option('--status <status>', TaskStatus.options.join(', '))
    .option('--outcome <outcome>', Outcome.options.join(', '))
    .option('--id-prefix <text>', 'only tasks whose id starts with this')
    .option('--limit <count>', 'how many', wholeNumber, 20)
    .action(async (filter: object, command: Command) => {
      report(
        command,
        await connect(command, 'agent').listTasks(parseInput(TaskFilter, filter)),
        ({ tasks }) => {
          const rows = tasks.map((each) => [each.id, each.project, standing(each), clip(each.title, 70)]);
          return rows.length > 0 ? columns([['Task', 'Project', 'Status', 'Title'], ...rows]) : 'No tasks.';
        },
      );
    });
  task
    .command('show <id>', { isDefault: true })
    .description('show a task and its journal')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'agent').getTask({ id }), ({ task, attempts, guidance }) => {
        return [facts(task), ...journalBlocks(task.title, attempts, guidance)].join('\n\n');
      });
    });
}

interface StartOptions {
  id?: string;
  project: string;
  agentType: string;
  step?: string[];
  path?: string[];
  maxAttempts?: number;
}

function addWorking(task: Command): void {
  task
    .command('start <title>')
    .description('start a task and print its context')
    .addOption(projectOption())
    .option('-a, --agent-type <name>', 'the kind of agent', 'coding')
    .option('--id <id>', 'an id of your own')
    .option('--step <name>', 'a step whose rules apply; may be repeated', repeated)
    .option('--path <path>', 'a file that it concerns; may be repeated', repeated)
    .option('--max-attempts <count>', 'before a person is asked (default: 6)', wholeNumber)
    .action(
      async (title: string, { step: steps, path: paths, ...options }: StartOptions, command: Command) => {
        const started = await connect(command, 'agent').startTask({ title, steps, paths, ...options });
        report(command, started, ({ task, context }) => `Started ${task.id}.\n\n${context.text}`.trimEnd());
      },
    );
  task
    .command('check <id> <tried>')
    .description('ask whether an idea is new; exits 1 if it is not allowed')
    .action(async (id: string, tried: string, _options, command: Command) => {
      const check = await connect(command, 'agent').checkAttempt({ id, tried });
      report(command, check, verdict);
      if (!check.allowed) process.exitCode = 1;
    });
  task
    .command('attempt <id>')
    .description('append to the journal')
    .requiredOption('--tried <text>')
    .requiredOption('--result <text>')
    .requiredOption('--lesson <text>')
    .option('--passed', 'the check passed', false)
    .action(
      async (
        id: string,
        attempt: { tried: string; result: string; lesson: string; passed: boolean },
        command: Command,
      ) => {
        report(command, await connect(command, 'agent').recordAttempt({ id, ...attempt }), summary);
      },
    );
  task
    .command('stuck <id> <reason>')
    .description('say that there is no new idea, and wait for a person')
    .action(async (id: string, reason: string, _options, command: Command) => {
      report(command, await connect(command, 'agent').reportStuck({ id, reason }), summary);
    });
  task
    .command('complete <id>')
    .description('end a task')
    .option('--outcome <outcome>', 'succeeded, failed or unknown', 'unknown')
    .option('--summary <text>')
    .action(async (id: string, completion: object, command: Command) => {
      report(
        command,
        await connect(command, 'agent').completeTask({ id, ...parseInput(Completion, completion) }),
        summary,
      );
    });
}

function addSteering(task: Command): void {
  task
    .command('guide <id> <text>')
    .description('answer a task that waits for a person')
    .option('--extra-attempts <count>', 'how many more it may make (default: 3 at its cap)', wholeNumber)
    .action(async (id: string, text: string, options: { extraAttempts?: number }, command: Command) => {
      report(command, await connect(command, 'person').giveGuidance({ id, text, ...options }), summary);
    });
  task
    .command('cancel <id> [reason]')
    .description('end a task with no outcome')
    .action(async (id: string, reason: string | undefined, _options, command: Command) => {
      report(command, await connect(command, 'whoever').cancelTask({ id, reason }), summary);
    });
}

const standing = ({ status, outcome }: Task): string => (outcome ? `${status}: ${outcome}` : status);

const attemptsOf = ({ attemptCount, maxAttempts }: Task): string =>
  `${attemptCount}${maxAttempts === null ? '' : ` of ${maxAttempts}`}`;

function summary({ task }: { task: Task }): string {
  return `${task.id} is ${standing(task)}. Attempts: ${attemptsOf(task)}.`;
}

function verdict({ allowed, earlier }: AttemptCheck): string {
  if (earlier)
    return `This repeats attempt ${earlier.number}.\nTried: ${earlier.tried}\nResult: ${earlier.result}\nLesson: ${earlier.lesson}`;
  return allowed ? 'This is new.' : "This task waits for a person's guidance.";
}

function facts(task: Task): string {
  const rows = {
    Task: task.id,
    Status: standing(task),
    'Stuck on': task.status === 'needs-human' ? task.stuckReason : null,
    Project: task.project,
    Agent: `${task.agentType}, for ${task.user}`,
    Attempts: attemptsOf(task),
    Actions: task.actionCount,
    Started: task.startedAt,
    Ended: task.endedAt,
    Summary: task.summary,
    Workflow: task.workflowId,
  };
  return columns(Object.entries(rows).flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
}
