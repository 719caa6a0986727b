import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import { randomText } from '../crypto.js';
import { throughProxy } from '../proxy.js';
import { EmbedderFailure } from './embedder.js';

export const LOCAL_MODEL = 'Xenova/all-MiniLM-L6-v2';
const REVISION = '751bff37182d3f1213fa05d7196b954e230abad9';

export const MODEL_FILES = {
  weights: {
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
  tokenizer: {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
};
type ModelFile = (typeof MODEL_FILES)['weights'];

const STALLED_AFTER = 15 * SECOND;

export interface ModelSource {
  /** Hugging Face, or a mirror of it. */
  hub: string;
  folder: string;
}

export const missingFiles = ({ folder }: ModelSource): ModelFile[] =>
  Object.values(MODEL_FILES).filter(({ path }) => !existsSync(join(folder, path)));

/** Fetches the files that the folder lacks. Only a whole, checked file gets its name. */
export async function downloadModel(source: ModelSource, advance?: (bytes: number) => void): Promise<void> {
  for (const file of missingFiles(source)) {
    const target = join(source.folder, file.path);
    const draft = `${target}.${randomText(8)}`;
    try {
      const content = await fetchChecked(source.hub, file, advance);
      await mkdir(dirname(target), { recursive: true });
      await writeFile(draft, content);
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
      throw new EmbedderFailure(
        `${LOCAL_MODEL} could not be fetched from ${new URL(source.hub).host}${throughProxy(source.hub)}: ${cause}.`,
      );
    }
  }
}

async function fetchChecked(
  hub: string,
  file: ModelFile,
  advance?: (bytes: number) => void,
): Promise<Buffer> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error('the download stalled')), STALLED_AFTER);
  try {
    const url = `${hub.replace(/\/+$/, '')}/${LOCAL_MODEL}/resolve/${REVISION}/${file.path}`;
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body) {
      timer.refresh();
      chunks.push(chunk);
      advance?.(chunk.length);
    }
    const content = Buffer.concat(chunks);
    if (createHash('sha256').update(content).digest('hex') !== file.sha256)
      throw new Error(`${file.path} has the wrong checksum`);
    return content;
  } finally {
    clearTimeout(timer);
  }
}
