import { type ChildProcess, fork } from 'node:child_process';
import { MINUTE, SECOND } from '../../domain/time.js';
import { packagePath } from '../package-path.js';
import { downloadModel, LOCAL_MODEL, type ModelSource, missingFiles } from './download.js';
import { EmbedderFailure, type EmbeddingModel } from './embedder.js';
import type { Answer, Question } from './model-process.js';

const DOWNLOAD_AGAIN_AFTER = 5 * MINUTE;
/** Loading takes under a second, and a text a few milliseconds. */
const STUCK_AFTER = 20 * SECOND;

/** A small English model, run in a process of its own so that no request waits behind its arithmetic. */
export function localModel(source: ModelSource): EmbeddingModel {
  const requireFiles = fetchingInBackground(source);
  let running: ModelProcess | undefined;
  return {
    name: LOCAL_MODEL,
    async embed(texts) {
      if (!running?.child.connected) {
        requireFiles();
        running = startModelProcess(source.folder);
      }
      // One at a time, so that a query takes its turn between two texts of a batch.
      const vectors: number[][] = [];
      for (const text of texts) vectors.push(await running.embed(text));
      return vectors;
    },
    reads: (text) => (text.match(/\p{sc=Latin}/gu)?.length ?? 0) * 2 > (text.match(/\p{L}/gu)?.length ?? 0),
    close: () => running?.child.kill(),
  };
}

/** Gives a check that throws while the model's files are missing, and meanwhile tries to fetch them. */
function fetchingInBackground(source: ModelSource): () => void {
  let failure = new EmbedderFailure(`${LOCAL_MODEL} is being fetched.`);
  let nextTry = 0;
  return () => {
    if (missingFiles(source).length === 0) return;
    if (Date.now() >= nextTry) {
      nextTry = Number.POSITIVE_INFINITY;
      downloadModel(source)
        .catch((error: EmbedderFailure) => {
          failure = error;
        })
        .finally(() => {
          nextTry = Date.now() + DOWNLOAD_AGAIN_AFTER;
        });
    }
    throw failure;
  };
}

interface ModelProcess {
  child: ChildProcess;
  embed(text: string): Promise<number[]>;
}

function startModelProcess(folder: string): ModelProcess {
  const child = fork(packagePath('dist/program/model-process.js'), [folder], {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const waiting = new Map<number, (answer: Answer) => void>();
  let asked = 0;
  const failAll = (): void => {
    for (const [id, settle] of waiting) settle({ id, error: 'its process ended' });
  };
  child.on('message', (answer: Answer) => waiting.get(answer.id)?.(answer));
  child.on('error', failAll).on('disconnect', failAll);
  return {
    child,
    async embed(text) {
      const id = asked++;
      const watchdog = setTimeout(() => child.kill('SIGKILL'), STUCK_AFTER);
      const answer = await new Promise<Answer>((resolve) => {
        waiting.set(id, resolve);
        child.send({ id, text } satisfies Question);
      });
      clearTimeout(watchdog);
      waiting.delete(id);
      if ('error' in answer) throw new EmbedderFailure(`The model in ${folder} failed: ${answer.error}.`);
      return Array.from(answer.vector);
    },
  };
}
