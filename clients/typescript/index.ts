export type { Context } from '../../domain/context/context.js';
export type { Memory } from '../../domain/memory/memory.js';
export type { Attempt, AttemptCheck } from '../../domain/tasks/journal.js';
export type { Task } from '../../domain/tasks/task.js';
export { type CallOptions, type Client, type ClientOptions, createClient } from './client.js';
export { LessonloopError } from './error.js';
export { Lessonloop, type LessonloopOptions } from './lessonloop.js';
export type { AgentTask, MemoryOptions, TaskOptions, ToolCall } from './task.js';
