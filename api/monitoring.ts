import express, { type Express, type RequestHandler } from 'express';
import { Refusal } from '../domain/errors.js';
import { SECOND } from '../domain/time.js';
import { databaseAnswers, readGauges } from '../services/operations/monitoring.js';
import type { Deps } from '../services/store/deps.js';
import { replyWithError } from './errors.js';

/** An API serves with Temporal away, so only a worker `needsTemporal`. */
export function readiness(deps: Deps, needsTemporal = false): RequestHandler {
  return async (_request, response) => {
    if (!(await databaseAnswers(deps))) throw new Refusal('UNAVAILABLE', 'The database does not answer.');
    if (needsTemporal && !(await deps.temporal.reachable()))
      throw new Refusal('UNAVAILABLE', 'Temporal does not answer.');
    response.json({ status: 'ready' });
  };
}

/** Served on a port of its own, so that the proxy in front of the API does not publish it. */
export function createMonitor(
  deps: Deps,
  metrics: NonNullable<Deps['metrics']>,
  needsTemporal: boolean,
): Express {
  return express()
    .disable('x-powered-by')
    .get('/healthz', (_request, response) => void response.json({ status: 'ok' }))
    .get('/readyz', readiness(deps, needsTemporal))
    .get('/metrics', async (_request, response) => {
      response.type(metrics.contentType).send(await metrics.render(await readGauges(deps)));
    })
    .use(replyWithError(deps));
}

/** Times and logs each request under its route's pattern: a path or a query can hold users' text. */
export function observeRequests({ log, metrics }: Deps): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    response.on('finish', () => {
      const ms = performance.now() - started;
      const route = String([request.route?.path ?? 'none'].flat()[0]);
      const labels = { method: request.method, route, status: response.statusCode };
      metrics?.timeRequest(labels, ms / SECOND);
      log.debug({ ...labels, ms: Math.round(ms) }, 'Answered');
    });
    next();
  };
}
