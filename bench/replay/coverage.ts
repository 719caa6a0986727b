import { importPaths } from '../../cli/import/run.js';
import { warn } from '../../cli/output.js';
import { runToEnd } from '../../cli/run-playbook.js';
import { withTemporaryServer } from '../../cli/service/temporary-server.js';
import type { Client } from '../../clients/typescript/index.js';
import type { TaskEpisode } from '../../domain/learning/episode.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { SECOND } from '../../domain/time.js';
import { namesFix, type TaskFile } from './keys.js';

export interface Coverage {
  pitfalls: { id: string; covered: boolean }[];
  lessons: (Pick<Memory, 'id' | 'scope' | 'text' | 'status' | 'sourceType' | 'taskCount'> & {
    episodes: TaskEpisode[];
  })[];
  /** To import and reflect. */
  seconds: number;
  modelTokens: number;
}

/** The model that the caller has set up, if any, with no limit on what it may spend. */
function modelSettings(): NodeJS.ProcessEnv {
  const given = Object.entries(process.env).filter(([name]) => /^(?:LESSONLOOP_MODEL|OPENAI_)/.test(name));
  return { LESSONLOOP_MODEL_DAILY_TOKENS: String(2 ** 31 - 1), ...Object.fromEntries(given) };
}

/** Imports each file and reflects. A pitfall is covered if a live lesson of its project names its fix. */
export function measureCoverage(files: TaskFile[]): Promise<(Coverage & { file: TaskFile })[]> {
  return withTemporaryServer(async (client) => {
    for (const { name } of (await client.listPlaybooks()).playbooks)
      await client.schedulePlaybook({ name, paused: true });
    const results: (Coverage & { file: TaskFile })[] = [];
    for (const file of files) results.push({ file, ...(await cover(client, file)) });
    return results;
  }, modelSettings());
}

async function cover(client: Client, { path, tasks, pitfalls }: TaskFile): Promise<Coverage> {
  const spent = async (): Promise<number> => (await client.getHealth()).health.model?.tokensToday ?? 0;
  const [before, start] = [await spent(), performance.now()];
  await importPaths(client, [path], {});
  const { error } = await runToEnd(client, 'reflection');
  if (error) warn(`${path}: ${error}`);
  const seconds = (performance.now() - start) / SECOND;

  const lessons: Coverage['lessons'] = [];
  for (const project of unique(tasks.map((task) => task.project))) {
    const { memories } = await client.listMemories({ scope: projectScope(project), limit: 1_000 });
    for (const { id, scope, text, status, sourceType, taskCount } of memories)
      lessons.push({
        id,
        scope,
        text,
        status,
        sourceType,
        taskCount,
        ...(await client.listEpisodes({ id })),
      });
  }
  return {
    pitfalls: pitfalls.map((pitfall) => ({
      id: pitfall.id,
      covered: lessons.some(
        ({ scope, text }) => scope === projectScope(pitfall.project) && namesFix(pitfall, text),
      ),
    })),
    ...{ lessons, seconds },
    modelTokens: (await spent()) - before,
  };
}
