import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { RequestHandler } from 'express';
import { Refusal } from '../domain/errors.js';
import type { Deps } from '../services/store/deps.js';
import { callerOf } from './authenticate.js';

/** It goes through a file, so that a slow reader does not hold the embedded database's one connection. */
export function sendBackup({ db, log }: Deps): RequestHandler {
  return async (request, response) => {
    const { firstAdmin, tokenId } = callerOf(request);
    if (!firstAdmin)
      throw new Refusal(
        'FORBIDDEN',
        'A backup holds every organisation, so only the first admin may take one.',
      );
    const folder = await mkdtemp(join(tmpdir(), 'lessonloop-backup-'));
    try {
      const file = join(folder, 'backup');
      await db.backUp(file);
      log.info({ tokenId }, 'A backup was taken');
      response.type('application/gzip').set('Content-Length', String((await stat(file)).size));
      await pipeline(createReadStream(file), response);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
