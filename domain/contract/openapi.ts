import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject as Operation,
  type ZodOpenApiPathsObject as Paths,
  type ZodOpenApiOverride,
} from 'zod-openapi';
import { Context } from '../context/context.js';
import { LIMITS } from '../limits.js';
import { API_PREFIX } from '../links.js';
import { NewLogRecord } from '../logs/record.js';
import { Memory, NewMemory } from '../memory/memory.js';
import { Instant } from '../parse.js';
import { PlaybookName, Retiming } from '../playbooks.js';
import { Proposal } from '../rules/proposal.js';
import { RuleText } from '../rules/rule.js';
import { Name, Scope } from '../scopes.js';
import { Subject } from '../sharing/entry.js';
import { Attempt } from '../tasks/journal.js';
import { Task } from '../tasks/task.js';
import { ItemError } from './batch.js';
import { type Endpoint, hasBody, PATH_PARAM, paramNames, SPEAKER_HEADER } from './endpoint.js';
import { ResultReport } from './memory.js';
import { Connecting, GIT_ADDRESS } from './sharing.js';

type Schema = z.core.JSONSchema.BaseSchema;

/** What several replies hold. Each gets a name, and so one type in a generated client. */
const SHARED = { Memory, Task, Attempt, Context, Proposal, Error: ItemError };

const json = (schema: z.ZodType) => ({ 'application/json': { schema } });
const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

const SPEAKER = z
  .enum(['agent'])
  .optional()
  .meta({
    description: "Makes a reviewer's or admin's token count as an agent's",
    param: { id: 'Speaker', name: SPEAKER_HEADER, in: 'header' },
  });
const IDEMPOTENCY_KEY = z
  .string()
  .max(255)
  .optional()
  .meta({
    description: 'A repeat of this request under the same key gets the first reply',
    param: { id: 'IdempotencyKey', name: 'Idempotency-Key', in: 'header' },
  });

const FAILURES = {
  '4XX': { description: 'Refused', content: json(ItemError) },
  '5XX': { description: 'Failed', content: json(ItemError) },
};

function probe(operationId: string, summary: string, status: string): Paths[string] {
  const responses = {
    200: { description: 'Yes', content: json(z.object({ status: z.literal(status) })) },
    ...FAILURES,
  };
  return { get: { operationId, summary, tags: ['health'], security: [], responses } };
}

/** The routes outside the table: those that need no token, and one that sends a file. */
export const OTHER_PATHS: Paths = {
  '/healthz': probe('isAlive', 'Whether the process answers', 'ok'),
  '/readyz': probe('isReady', 'Whether it can serve requests: 503 while the database is away', 'ready'),
  '/backup': {
    get: {
      operationId: 'takeBackup',
      summary: 'A backup of every organisation',
      description: "Needs the first admin's token.",
      tags: ['backup'],
      responses: {
        200: { description: 'Gzipped JSON Lines', content: { 'application/gzip': {} } },
        ...FAILURES,
      },
    },
  },
};

/** The contract as OpenAPI 3.1. */
export function openApiDocument(table: Record<string, Endpoint>): object {
  const paths: Paths = {};
  for (const [name, endpoint] of Object.entries(table)) {
    const path = endpoint.path.replace(PATH_PARAM, '{$1}');
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: operation(name, endpoint) };
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: {
        title: 'Lessonloop',
        version: '1',
        description: 'Replies gain fields and values over time. Ignore those that you do not know.',
      },
      servers: [{ url: API_PREFIX }],
      security: [{ token: [] }],
      paths: { ...paths, ...OTHER_PATHS },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } }, schemas: SHARED },
    },
    { override },
  );
}

function operation(name: string, endpoint: Endpoint): Operation {
  const { summary, role, path, method, input, reply } = endpoint;
  const named = (schema: z.ZodType, part: string) =>
    json(z.lazy(() => schema).meta({ id: capitalised(name) + part }));
  const params = z.object(
    Object.fromEntries(paramNames(endpoint).map((param) => [param, paramOf(path, param)])),
  );
  const content =
    reply instanceof z.ZodString ? { 'text/markdown': { schema: reply } } : named(reply, 'Reply');
  return {
    operationId: name,
    summary,
    description: `Needs the ${role} role.`,
    tags: path.split('/').slice(1, 2),
    parameters: method === 'GET' ? [SPEAKER] : [IDEMPOTENCY_KEY, SPEAKER],
    requestParams: { path: params, ...(!hasBody(endpoint) && { query: input as z.ZodObject }) },
    ...(hasBody(endpoint) && {
      requestBody: { required: !input.safeParse({}).success, content: named(input, 'Request') },
    }),
    responses: { '2XX': { description: 'Done, or with 202, under way', content }, ...FAILURES },
  };
}

function paramOf(path: string, param: string): z.ZodType {
  if (path.startsWith('/playbooks/')) return PlaybookName;
  const isName = param === 'step' || param === 'name' || path.includes(`/projects/:${param}`);
  return isName ? Name : z.string().min(1);
}

const NAME_PATTERN = z.toJSONSchema(Name).pattern?.slice(1, -1);

/** The field is there, and is not null. */
const given = (name: string, schema: Schema = { not: { type: 'null' } }): Schema => ({
  required: [name],
  properties: { [name]: schema },
});
const textUpTo = (maxLength: number): Schema => ({ properties: { text: { maxLength } } });

/** Many more spellings are read, but no schema can say which. */
const LOG_TIMES: Schema[] = [
  { type: 'string', format: 'date-time', pattern: '^2' },
  { type: 'number', minimum: 1e8, maximum: 1e19, description: 'Since 1970, in seconds or finer' },
  { type: 'null' },
];

/** What zod checks in code, and so cannot put in a schema itself. */
const CHECKED_IN_CODE = new Map<unknown, Schema>([
  [Scope, { pattern: `^(?:org|orchestrator|(?:user|project|agent-type):${NAME_PATTERN})$` }],
  [Subject, { pattern: `^${NAME_PATTERN}:.*[\\p{L}\\p{Nd}]` }],
  [Instant, { format: 'date-time', pattern: '^(?:19[7-9]|[2-9])' }],
  [Connecting.shape.url, { pattern: GIT_ADDRESS.source }],
  [Retiming.shape.cron, { pattern: '^(?:@\\w|(?:\\S+ +){4,}\\S)' }],
  [NewLogRecord.shape.at, { anyOf: LOG_TIMES }],
  [RuleText, { pattern: '[^\\s\\p{Cc}]' }],
  [
    NewMemory,
    {
      anyOf: [
        textUpTo(LIMITS.memoryCharacters),
        { allOf: [given('kind', { const: 'procedure' }), textUpTo(LIMITS.procedureCharacters)] },
      ],
    },
  ],
  [ResultReport, { anyOf: [{ not: given('text') }, given('result', { const: 'corrected' })] }],
  [
    Retiming,
    {
      anyOf: ['every', 'cron', 'paused'].map((name) => given(name)),
      not: { allOf: [given('every'), given('cron')] },
    },
  ],
]);

const override: ZodOpenApiOverride = ({ jsonSchema, zodSchema, io }) => {
  if (io === 'output') {
    if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    // A field made with `maybe` is sent as it may be received.
    if (zodSchema instanceof z.ZodPipe) Object.assign(jsonSchema, z.toJSONSchema(zodSchema, { io: 'input' }));
    return;
  }
  Object.assign(jsonSchema, CHECKED_IN_CODE.get(zodSchema));
  // A query is all text, so a flag is described by what it becomes.
  if (zodSchema instanceof z.ZodCodec && zodSchema.out instanceof z.ZodBoolean) jsonSchema.type = 'boolean';
  // Text is trimmed before its length is checked.
  if (jsonSchema.minLength === 1) jsonSchema.pattern ??= '\\S';
  // Python's tools cannot generate from this class by its name.
  jsonSchema.pattern &&= jsonSchema.pattern.replace('\\p{Cc}', '\\x00-\\x1f\\x7f-\\x9f');
};
