import { z } from 'zod';
import { Action } from '../../domain/actions/action.js';
import { type Context, ContextRequest } from '../../domain/context/context.js';
import { TaskStart, taskEndpoints } from '../../domain/contract/tasks.js';
import { Refusal } from '../../domain/errors.js';
import { maybe } from '../../domain/parse.js';
import { NewProposal } from '../../domain/rules/proposal.js';
import { Name } from '../../domain/scopes.js';
import { NewAttempt } from '../../domain/tasks/journal.js';
import { CODING_AGENT, Completion, type Task } from '../../domain/tasks/task.js';
import { knownTask, placeOf, requiredProject, requiredTask } from './session.js';
import { type Tool, taskId, tool } from './tool.js';

const place = {
  project: maybe(Name).describe('By default, this one'),
  agentType: maybe(Name).describe(`The kind of agent that you are. By default, ${CODING_AGENT}`),
};

function briefTask({ id, status, outcome, attemptCount, maxAttempts, stuckReason }: Task): object {
  return { id, status, outcome, attemptCount, maxAttempts, stuckReason };
}

/** The items would repeat the text. */
const briefContext = ({ text, omitted }: Context): object => ({ text, omitted });

export const adviceTools: Tool[] = [
  tool('context_get', {
    description:
      "Get the approved rules, the user's preferences and the lessons that apply to a piece of work. Use it when you turn to other files or another step, or have lost the context that you were given.",
    effect: 'reads',
    input: ContextRequest.pick({
      paths: true,
      steps: true,
      stage: true,
      operation: true,
      budget: true,
    }).extend({
      title: maybe(ContextRequest.shape.title).describe(
        "What you are about to do. By default, the task's title",
      ),
      ...place,
      taskId,
    }),
    async run(session, request) {
      const { title, ...place } = await placeOf(session, request);
      if (!title) throw new Refusal('INVALID', 'title: is required, since no task is under way.');
      const { context } = await session.api().getContext({
        ...request,
        ...place,
        title,
        instructions: session.instructions?.(),
      });
      return { context: briefContext(context) };
    },
  }),

  tool('attempt_check', {
    description:
      'Before you try a fix, ask whether it is new. If it repeats a failed attempt, you get that attempt and its lesson: choose something else. The reason "cap" means stop and ask a person.',
    effect: 'reads',
    input: taskEndpoints.checkAttempt.input.extend({ taskId }),
    run: async (session, { tried, taskId }) =>
      session.api().checkAttempt({ id: await requiredTask(session, taskId), tried }),
  }),

  tool('rule_propose', {
    description:
      'Propose a one-paragraph rule that every agent should follow in a step, such as "testing", or "global" for all work. It has no effect unless a person approves it.',
    effect: 'adds',
    input: NewProposal.extend({ taskId }),
    async run(session, proposal) {
      const taskId = await knownTask(session, proposal.taskId);
      const { id, status, step } = (await session.api().propose({ ...proposal, taskId })).proposal;
      return { proposal: { id, status, step } };
    },
  }),
];

/** For an agent that runs its own task. */
export const lifecycleTools: Tool[] = [
  tool('task_start', {
    description:
      'Start a task, and get the rules, preferences and lessons that apply to it. Call it once, before a piece of work. Its id ties later calls to it.',
    effect: 'adds',
    input: TaskStart.omit({ within: true, instructions: true }).extend(place),
    async run(session, request) {
      const within = await session.surroundingTask();
      const project = request.project ?? (await requiredProject(session, 'project', within));
      const agentType = request.agentType ?? CODING_AGENT;
      const { task, context } = await session
        .api()
        .startTask({ ...request, project, agentType, within, instructions: session.instructions?.() });
      session.started = task.id;
      return { task: briefTask(task), context: briefContext(context) };
    },
  }),

  tool('action_record', {
    description:
      'Record the tool calls around a failure, in order: the one that failed, what you ran or edited next, and the one that then worked. Give each its output, also where it exited 0. The reply has the lessons for them. Where hooks record your calls, leave this alone.',
    effect: 'adds',
    input: z.object({
      actions: z
        .array(
          Action.pick({
            tool: true,
            input: true,
            cwd: true,
            ok: true,
            exitCode: true,
            output: true,
            said: true,
          }),
        )
        .min(1)
        .max(100),
      taskId,
    }),
    async run(session, { actions, taskId }) {
      const { lessons } = await session
        .api()
        .recordActions({ id: await requiredTask(session, taskId), actions });
      return { lessons: lessons.map(({ id, status, text }) => ({ id, status, text })) };
    },
  }),

  tool('attempt_record', {
    description:
      "Add to the task's journal after each try, passed or not: the change that you tried, the result of the check, and the lesson for the next try.",
    effect: 'adds',
    input: NewAttempt.extend({ taskId }),
    async run(session, { taskId, ...entry }) {
      const { attempt, task } = await session
        .api()
        .recordAttempt({ id: await requiredTask(session, taskId), ...entry });
      return { attempt: { number: attempt.number }, task: briefTask(task) };
    },
  }),

  tool('task_stuck', {
    description:
      "Say that you have no idea left that the journal does not rule out. The task then waits for a person's guidance, which will appear in its journal.",
    effect: 'adds',
    input: z.object({ ...taskEndpoints.reportStuck.input.shape, taskId }),
    async run(session, { reason, taskId }) {
      const { task } = await session.api().reportStuck({ id: await requiredTask(session, taskId), reason });
      return { task: briefTask(task) };
    },
  }),

  tool('task_finish', {
    description:
      'End the task, so that it is learned from. Say "succeeded" only if a check showed it, and put what worked in the summary.',
    effect: 'adds',
    input: Completion.extend({ taskId }),
    async run(session, { taskId, ...completion }) {
      const { task } = await session
        .api()
        .completeTask({ id: await requiredTask(session, taskId), ...completion });
      if (session.started === task.id) session.started = undefined;
      return { task: briefTask(task) };
    },
  }),
];
