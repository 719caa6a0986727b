import { join } from 'node:path';
import envPaths from 'env-paths';
import { downloadModel, LOCAL_MODEL, type ModelSource, missingFiles } from '../adapters/embedder/download.js';
import { type Embedder, openEmbedder } from '../adapters/embedder/embedder.js';
import { localModel } from '../adapters/embedder/local.js';
import { openAiModel } from '../adapters/embedder/openai.js';
import { startProgress } from '../adapters/progress.js';
import { messageOf } from '../domain/errors.js';
import type { Settings } from './settings.js';

function sourceFor({ HF_ENDPOINT: hub, LESSONLOOP_MODELS_DIR: chosen }: Settings): ModelSource {
  const models = chosen ?? join(envPaths('lessonloop', { suffix: '' }).cache, 'models');
  return { hub, folder: join(models, LOCAL_MODEL) };
}

export function embedderFor(settings: Settings): Embedder | undefined {
  const { LESSONLOOP_EMBEDDINGS: choice, OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl } = settings;
  if (choice === 'off') return undefined;
  if (choice === 'local') return openEmbedder(localModel(sourceFor(settings)));
  return openEmbedder(openAiModel({ name: choice.slice('openai:'.length), apiKey, baseUrl }));
}

/** Fetches the local model the first time that it is wanted. The server starts without it if it must. */
export async function fetchLocalModel(settings: Settings, say: (message: string) => void): Promise<void> {
  const source = sourceFor(settings);
  const bytes = missingFiles(source).reduce((sum, file) => sum + file.bytes, 0);
  if (settings.LESSONLOOP_EMBEDDINGS !== 'local' || bytes === 0) return;
  say(
    `Fetching the embedding model (${Math.ceil(bytes / 1e6)} MB) into ${source.folder}. This happens once.`,
  );
  const progress = startProgress(LOCAL_MODEL, bytes);
  await downloadModel(source, progress.advance)
    .finally(progress.stop)
    .catch((error: unknown) => say(`${messageOf(error)} Search goes by keywords until it can be.`));
}
