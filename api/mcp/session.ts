import type { Methods } from '../../domain/contract/endpoint.js';
import type { Endpoints } from '../../domain/contract/index.js';
import { Refusal } from '../../domain/errors.js';
import { CODING_AGENT } from '../../domain/tasks/task.js';

export type Api = Methods<Endpoints>;

/** What a connection knows, so that the agent need not say it at each call. */
export interface Session {
  /** The REST API, never with a person's authority. */
  api(): Api;
  project?: string;
  /** What the connection's checkout already tells every agent. */
  instructions?(): string | undefined;
  /** The task that this connection started, until it finishes it. */
  started?: string;
  /** The task that something else runs for this agent, such as its hooks. */
  surroundingTask(): Promise<string | undefined>;
  /** Whether the program that runs the agent keeps the task's journal and ends it. */
  supervised?: boolean;
}

export async function knownTask(session: Session, given: string | undefined): Promise<string | undefined> {
  return given ?? session.started ?? session.surroundingTask();
}

export async function requiredTask(session: Session, given: string | undefined): Promise<string> {
  const id = await knownTask(session, given);
  if (id) return id;
  throw new Refusal('INVALID', 'taskId: is required, since no task is under way. task_start gives one.');
}

/** The project of the task, else of the connection. */
export async function requiredProject(session: Session, field: string, taskId?: string): Promise<string> {
  const project = taskId ? (await session.api().getTask({ id: taskId })).task.project : session.project;
  if (project) return project;
  throw new Refusal('INVALID', `${field}: is required, since this connection has no project or task.`);
}

interface Place {
  project: string;
  agentType: string;
  taskId?: string;
  /** The task's. */
  title?: string;
}

/** Where a request is made. What it leaves out comes from the task under way, or else from the connection. */
export async function placeOf(session: Session, given: Partial<Place>): Promise<Place> {
  const taskId = await knownTask(session, given.taskId);
  const task = taskId ? (await session.api().getTask({ id: taskId })).task : undefined;
  return {
    project: given.project ?? task?.project ?? (await requiredProject(session, 'project')),
    agentType: given.agentType ?? task?.agentType ?? CODING_AGENT,
    taskId,
    title: given.title ?? task?.title,
  };
}
