import express, { type Request, Router } from 'express';
import { z } from 'zod';
import { Refusal } from '../domain/errors.js';
import { parseInput, wordsUpTo } from '../domain/parse.js';
import { PAGES_FOLDER } from '../services/dashboard/pages.js';
import { endSession, startSession } from '../services/dashboard/sessions.js';
import type { Deps } from '../services/store/deps.js';
import { authenticate, callerOf } from './authenticate.js';

export interface TemporalUi {
  uiUrl: string | null;
  namespace: string;
}

/** Trusted Types make the browser refuse any string that would be read as HTML. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
};

const readJson = express.json({ limit: '1kb' });
const field = (request: Request, name: string): string =>
  parseInput(wordsUpTo(200), z.looseObject({}).safeParse(request.body).data?.[name], [name]);

/** The dashboard's files, and its session. All else that it does goes through the public API. */
export function dashboard(deps: Deps, temporal?: TemporalUi): Router {
  const router = Router().use((_request, response, next) => {
    response.set(HEADERS);
    next();
  });
  router.post('/session', readJson, async (request, response) => {
    response.status(201).json({ secret: await startSession(deps, field(request, 'code')) });
  });
  router.get('/session', authenticate(deps), (request, response) => {
    const { org, user } = callerOf(request);
    response.set('Cache-Control', 'no-store').json({ org, user, temporalUrl: namespaceUrl(temporal) });
  });
  router.delete('/session', readJson, async (request, response) => {
    await endSession(deps, field(request, 'secret'));
    response.json({});
  });

  // Their names hold a hash of their content.
  router.use('/assets', express.static(`${PAGES_FOLDER}/assets`, { immutable: true, maxAge: '1y' }), () => {
    throw new Refusal('NOT_FOUND', 'The dashboard has no such file. Reload the page.');
  });
  return router.get(/.*/, (_request, response) => {
    response.sendFile('index.html', { root: PAGES_FOLDER, headers: { 'Cache-Control': 'no-cache' } });
  });
}

function namespaceUrl(temporal?: TemporalUi): string | null {
  if (!temporal?.uiUrl) return null;
  return `${temporal.uiUrl.replace(/\/+$/, '')}/namespaces/${encodeURIComponent(temporal.namespace)}`;
}
