import express, { type Express, Router } from 'express';
import { API_PREFIX } from '../domain/contract/endpoint.js';
import { Refusal } from '../domain/errors.js';
import { LIMITS } from '../domain/limits.js';
import type { Deps } from '../services/deps.js';
import { authenticate } from './authenticate.js';
import { replyWithError } from './errors.js';
import { routes } from './routes/index.js';
import { type Site, sameSiteOnly } from './same-site.js';

const VERBS = { GET: 'get', POST: 'post', PUT: 'put', PATCH: 'patch', DELETE: 'delete' } as const;

export function createApi(deps: Deps, site: Site): Express {
  const app = express().disable('x-powered-by');
  app.use(sameSiteOnly(site), (_request, response, next) => {
    response.set('X-Content-Type-Options', 'nosniff');
    next();
  });
  app.get(['/healthz', `${API_PREFIX}/healthz`], (_request, response) => {
    response.json({ status: 'ok' });
  });
  app.use(API_PREFIX, rest(deps));
  app.use((request) => {
    throw new Refusal('NOT_FOUND', `There is no route ${request.method} ${request.path}.`);
  });
  return app.use(replyWithError(deps));
}

function rest(deps: Deps): Router {
  // Every body is read as JSON, so that `curl -d` works without naming its type.
  const router = Router().use(
    authenticate(deps),
    express.json({ limit: LIMITS.requestBytes, type: () => true }),
  );
  for (const { endpoint, handler } of routes) router[VERBS[endpoint.method]](endpoint.path, handler(deps));
  return router;
}
