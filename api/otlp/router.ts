import { createHash } from 'node:crypto';
import express, { type ErrorRequestHandler, type Request, Router } from 'express';
import { eachItem } from '../../domain/contract/batch.js';
import { LogBatch } from '../../domain/contract/logs.js';
import { ERROR_STATUS, Refusal } from '../../domain/errors.js';
import { LIMITS } from '../../domain/limits.js';
import { OtlpLogs, otlpBatches } from '../../domain/logs/otlp.js';
import { parseInput } from '../../domain/parse.js';
import { sum } from '../../domain/tally.js';
import { storableJson } from '../../domain/text/json.js';
import { receiveLogs } from '../../services/logs/records.js';
import type { Deps } from '../../services/store/deps.js';
import { authenticate, callerOf } from '../authenticate.js';
import { refusalToSend } from '../errors.js';
import { decodeRequest, encodeResponse, encodeStatus } from './protobuf.js';

const PROTOBUF = 'application/x-protobuf';

const isProtobuf = (request: Request): boolean => /protobuf/i.test(request.get('content-type') ?? '');

/** OTLP/HTTP for logs, at the path that exporters add to their endpoint. */
export function otlp(deps: Deps): Router {
  return Router().post(
    '/v1/logs',
    authenticate(deps),
    express.raw({ limit: LIMITS.requestBytes, type: () => true }),
    async (request: Request, response: express.Response) => {
      const body: Buffer = request.body ?? Buffer.alloc(0);
      const given = isProtobuf(request) ? decodeRequest(body) : parseJson(body);
      // Exporters retry with the same bytes and no key. A record with no time may truly have happened twice.
      const hash = createHash('sha256').update(body).digest('base64url').slice(0, 22);
      const resources = otlpBatches(parseInput(OtlpLogs, storableJson(given)), deps.now());
      const read = await eachItem([...resources.entries()], async ([i, { source, records }]) => ({
        source: parseInput(LogBatch.shape.source, source, ['service.name']),
        records: records.map((record, j) => ({ ...record, id: record.at ? `${hash}.${i}.${j}` : undefined })),
      }));
      const batches = read.filter((batch) => 'source' in batch);
      const [refused] = read.filter((batch) => 'error' in batch);
      if (refused && batches.length === 0)
        throw new Refusal('INVALID', refused.error.message, refused.error.details);

      const { accepted, duplicates } = await receiveLogs(deps, callerOf(request), batches);
      // An exporter reports a partial success, and does not send those records again.
      const rejectedLogRecords = sum(resources.map(({ records }) => records.length)) - accepted - duplicates;
      const errorMessage =
        refused?.error.message ?? 'They were set aside. `lessonloop status` has the cause.';
      const reply = rejectedLogRecords > 0 ? { partialSuccess: { rejectedLogRecords, errorMessage } } : {};
      if (isProtobuf(request)) response.type(PROTOBUF).send(encodeResponse(reply));
      else response.json(reply);
    },
    replyWithStatus(deps),
  );
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new Refusal('INVALID', `The body is not JSON. Send protobuf as ${PROTOBUF}.`);
  }
}

/** Exporters read an error in the encoding that they sent, and send again after a 503 but not after a 500. */
function replyWithStatus(deps: Deps): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = refusalToSend(deps, error, request);
    response.status(ERROR_STATUS[refusal.code]);
    if (isProtobuf(request)) response.type(PROTOBUF).send(encodeStatus(refusal.message));
    else response.json({ message: refusal.message, error: refusal.toBody() });
  };
}
