import express, { type Express, type RequestHandler, Router } from 'express';
import { DASHBOARD_PATH } from '../domain/contract/dashboard.js';
import { endpoints } from '../domain/contract/index.js';
import { OTHER_PATHS, openApiDocument } from '../domain/contract/openapi.js';
import { Refusal } from '../domain/errors.js';
import { LIMITS } from '../domain/limits.js';
import { API_PREFIX } from '../domain/links.js';
import type { Deps } from '../services/store/deps.js';
import { authenticate } from './authenticate.js';
import { sendBackup } from './backup.js';
import { dashboard, type TemporalUi } from './dashboard.js';
import { replyWithError } from './errors.js';
import { mcpOverHttp } from './mcp/http.js';
import { observeRequests, readiness } from './monitoring.js';
import { otlp } from './otlp/router.js';
import { routes } from './routes/index.js';
import { type Site, sameSiteOnly } from './same-site.js';
import { URGENT } from './urgent.js';

const VERBS = { GET: 'get', POST: 'post', PUT: 'put', PATCH: 'patch', DELETE: 'delete' } as const;

/** Every body is read as JSON, so that `curl -d` works without naming its type. */
const readJson = express.json({ limit: LIMITS.requestBytes, type: () => true });

export function createApi(deps: Deps, site: Site, temporalUi?: TemporalUi): Express {
  const app = express().disable('x-powered-by');
  app.use(observeRequests(deps), sameSiteOnly(site), (_request, response, next) => {
    response.set('X-Content-Type-Options', 'nosniff');
    next();
  });
  app.get(['/healthz', `${API_PREFIX}/healthz`], (_request, response) => {
    response.json({ status: 'ok' });
  });
  app.get(['/readyz', `${API_PREFIX}/readyz`], readiness(deps));
  app.get(`${API_PREFIX}/backup`, authenticate(deps), sendBackup(deps));
  app.get(['/openapi.json', `${API_PREFIX}/openapi.json`], (_request, response) => {
    response.json(openApiDocument(endpoints));
  });
  app.all(['/mcp', `${API_PREFIX}/mcp`], authenticate(deps), readJson, mcpOverHttp(deps));
  app.get('/', (_request, response) => response.redirect(DASHBOARD_PATH));
  app.use(DASHBOARD_PATH, dashboard(deps, temporalUi));
  app.use(otlp(deps));
  app.use(API_PREFIX, rest(deps));
  app.use((request) => {
    throw new Refusal('NOT_FOUND', `There is no route ${request.method} ${request.path}.`);
  });
  return app.use(replyWithError(deps));
}

function rest(deps: Deps): Router {
  const router = Router()
    .post(
      URGENT.map(({ path }) => path),
      (_request, response, next) => {
        response.once('close', deps.priority.beginRequest());
        next();
      },
    )
    .use(authenticate(deps), readJson);
  for (const { endpoint, handler } of routes) router[VERBS[endpoint.method]](endpoint.path, handler(deps));
  // Fixed paths go first, or `/proposals/reviews` would be answered for as `/proposals/:id`.
  const paths = [...new Set(routes.map(({ endpoint }) => endpoint.path))];
  for (const path of paths.sort((a, b) => Number(a.includes(':')) - Number(b.includes(':'))))
    router.all(path, wrongMethod(path, methodsOf(path)));
  for (const path of Object.keys(OTHER_PATHS)) router.all(path, wrongMethod(path, ['GET']));
  return router;
}

function methodsOf(path: string): string[] {
  return routes.filter(({ endpoint }) => endpoint.path === path).map(({ endpoint }) => endpoint.method);
}

function wrongMethod(path: string, methods: string[]): RequestHandler {
  return (request, response) => {
    response.set('Allow', methods.join(', '));
    throw new Refusal('WRONG_METHOD', `${path} takes ${methods.join(' or ')}, not ${request.method}.`);
  };
}
