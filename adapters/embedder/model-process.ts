// The local model's process. Only the channel to its parent keeps it alive, so it never outlives the server.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { messageOf } from '../../domain/errors.js';
import { MODEL_FILES } from './download.js';

export interface Question {
  id: number;
  text: string;
}
export type Answer = { id: number; vector: Float32Array } | { id: number; error: string };

/** The length that the model was trained on. */
const MOST_TOKENS = 128;

async function load(folder: string): Promise<(text: string) => Promise<Float32Array>> {
  // Pinned to 1.17.0: later versions fetch CUDA from a third host as they install, and fail where they cannot.
  const { InferenceSession, Tensor } = (await import('onnxruntime-node')).default;
  const vocabulary = JSON.parse(await readFile(join(folder, MODEL_FILES.tokenizer.path), 'utf8'));
  const tokenizer = new Tokenizer(vocabulary, {});
  const session = await InferenceSession.create(join(folder, MODEL_FILES.weights.path), {
    intraOpNumThreads: 1,
    enableCpuMemArena: false, // It would keep what the longest text took.
  });
  const row = (values: number[]) =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);

  return async (text) => {
    const all: number[] = tokenizer.encode(text).ids;
    const ids = [...all.slice(0, -1).slice(0, MOST_TOKENS - 1), ...all.slice(-1)]; // The last marks the end.
    const { last_hidden_state: states } = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
    if (!(states?.data instanceof Float32Array)) throw new Error('it gave no vectors');
    return sumOfRows(states.data, ids.length);
  };
}

/** A text's vector points where the mean of its tokens' vectors does. */
function sumOfRows(values: Float32Array, rows: number): Float32Array {
  const width = values.length / rows;
  return new Float32Array(width).map((_, column) => {
    let sum = 0;
    for (let i = column; i < values.length; i += width) sum += values[i] ?? 0;
    return sum;
  });
}

const model = load(process.argv[2] ?? '');
model.catch(() => {}); // Each question is told why.

process.on('message', async ({ id, text }: Question) => {
  const answer: Answer = await model
    .then(async (embed) => ({ id, vector: await embed(text) }))
    .catch((error: unknown) => ({ id, error: messageOf(error) }));
  process.send?.(answer);
});
