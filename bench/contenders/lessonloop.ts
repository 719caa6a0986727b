import type { Client } from '../../clients/typescript/index.js';
import { projectScope, toName } from '../../domain/scopes.js';
import { batches } from '../../domain/tally.js';
import type { Contender } from './contender.js';

const BATCH = 50;

export async function lessonloopAt(client: Client): Promise<Contender> {
  const { failure } = (await client.getHealth()).health.search;
  if (failure) throw new Error(failure);
  const documentsOf = new Map<string, string[]>();
  return {
    async store(set, documents) {
      const scope = projectScope(toName(set, 'set'));
      for (const batch of batches(documents, BATCH)) {
        const { results } = await client.rememberBatch({
          memories: batch.map(({ text }) => ({ scope, text })),
        });
        for (const [i, { id }] of batch.entries()) {
          const result = results[i];
          if (!result || 'error' in result) throw new Error(`${id} was not stored: ${result?.error.message}`);
          documentsOf.set(result.memory.id, [...(documentsOf.get(result.memory.id) ?? []), id]);
        }
      }
    },
    async search(set, query, limit) {
      const { results } = await client.search({ query, project: toName(set, 'set'), limit });
      return results.map(({ id }) => documentsOf.get(id) ?? []);
    },
  };
}
