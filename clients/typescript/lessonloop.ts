import { messageOf } from '../../domain/errors.js';
import { type Client, type ClientOptions, createClient } from './client.js';
import { findServer, LastRules, type Whereabouts } from './home.js';
import { Link, type OutagePolicy } from './link.js';
import { AgentTask, type TaskOptions, type Wiring } from './task.js';

export type LessonloopOptions = Whereabouts & OutagePolicy & Pick<ClientOptions, 'retries' | 'timeoutMs'>;

/** The client for an agent. Nothing that it writes is a person's word, whichever token it has. */
export class Lessonloop {
  /** Every route, with retries but with no fallback. */
  readonly api: Client;
  readonly #wiring: Wiring;

  constructor(options: LessonloopOptions = {}) {
    const { retries = 2, timeoutMs = 5_000 } = options;
    const server = findServer(options);
    this.api = createClient({ ...server, retries, timeoutMs, asAgent: true });
    const lastRules = new LastRules(options.home, server.token);
    this.#wiring = { api: this.api, link: new Link(options), lastRules };
  }

  /** Runs `work` as a task. Unless `work` ends it, its outcome is `failed` if `work` throws, and else `unknown`. */
  async task<T>(options: TaskOptions, work: (task: AgentTask) => Promise<T>): Promise<T> {
    const task = await this.start(options);
    let result: T;
    try {
      result = await work(task);
    } catch (error) {
      if (!task.ended) {
        await task
          .finish({ outcome: 'failed', summary: messageOf(error) })
          .catch((also) => this.#wiring.link.warn(`${task.id} could not be ended. ${messageOf(also)}`));
      }
      throw error;
    }
    if (!task.ended) await task.finish({ outcome: 'unknown' });
    return result;
  }

  /** Starts a task that you will finish yourself. */
  start(options: TaskOptions): Promise<AgentTask> {
    return AgentTask.start(this.#wiring, options);
  }

  /** Sends the writes that waited out an outage, and says whether none is left. They do not outlive the process. */
  flush(): Promise<boolean> {
    return this.#wiring.link.flush();
  }
}
