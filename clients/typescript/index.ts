export { type Client, type ClientOptions, createClient } from './client.js';
export { LessonloopError } from './error.js';
