import { z } from 'zod';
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
type Table = Record<string, Endpoint>;

/** What several replies hold. Each gets a name, and so one type in a generated client. */
const SHARED = { Memory, Task, Attempt, Context, Proposal, Error: ItemError };
const SCHEMAS = '#/components/schemas/';

const ref = (name: string): Schema => ({ $ref: SCHEMAS + name });
const json = (schema: Schema): object => ({ 'application/json': { schema } });
const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

const HEADERS = {
  IdempotencyKey: {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'A repeat of this request under the same key gets the first reply',
    schema: { type: 'string', maxLength: 255 },
  },
  Speaker: {
    name: SPEAKER_HEADER,
    in: 'header',
    description: "Makes a reviewer's or admin's token count as an agent's",
    schema: { type: 'string', enum: ['agent'] },
  },
};

const FAILURES = {
  '4XX': { description: 'Refused', content: json(ref('Error')) },
  '5XX': { description: 'Failed', content: json(ref('Error')) },
};

function probe(operationId: string, summary: string, status: string): object {
  const content = json({ type: 'object', properties: { status: { const: status } }, required: ['status'] });
  const responses = { 200: { description: 'Yes', content }, ...FAILURES };
  return { get: { operationId, summary, tags: ['health'], security: [], responses } };
}

/** The routes outside the table: those that need no token, and one that sends a file. */
export const OTHER_PATHS = {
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
export function openApiDocument(table: Table): object {
  const entries = Object.entries(table);
  const bodies = entries.filter(([, endpoint]) => hasBody(endpoint));
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, endpoint] of entries) {
    const path = endpoint.path.replace(PATH_PARAM, '{$1}');
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: operation(name, endpoint) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Lessonloop',
      version: '1',
      description: 'Replies gain fields and values over time. Ignore those that you do not know.',
    },
    servers: [{ url: API_PREFIX }],
    security: [{ token: [] }],
    paths: { ...paths, ...OTHER_PATHS },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      parameters: HEADERS,
      schemas: {
        ...components(
          'input',
          bodies.map(([name, { input }]) => [`${capitalised(name)}Request`, input]),
        ),
        ...components('output', [
          ...Object.entries(SHARED),
          ...entries.map(([name, { reply }]): Named => [`${capitalised(name)}Reply`, reply]),
        ]),
      },
    },
  };
}

function operation(name: string, endpoint: Endpoint): object {
  const { summary, role, path, method, input, reply } = endpoint;
  const content =
    reply instanceof z.ZodString
      ? { 'text/markdown': { schema: { type: 'string' } } }
      : json(ref(`${capitalised(name)}Reply`));
  const headers = method === 'GET' ? ['Speaker'] : Object.keys(HEADERS);
  return {
    operationId: name,
    summary,
    description: `Needs the ${role} role.`,
    tags: [path.split('/')[1]],
    parameters: [
      ...paramNames(endpoint).map((name) => ({
        name,
        in: 'path',
        required: true,
        schema: paramSchema(path, name),
      })),
      ...(hasBody(endpoint) ? [] : queryOf(input)),
      ...headers.map((header) => ({ $ref: `#/components/parameters/${header}` })),
    ],
    ...(hasBody(endpoint) && {
      requestBody: {
        required: !input.safeParse({}).success,
        content: json(ref(`${capitalised(name)}Request`)),
      },
    }),
    responses: {
      '2XX': { description: 'Done, or with 202, under way', content },
      ...FAILURES,
    },
  };
}

const { $schema: _, ...NAME } = z.toJSONSchema(Name);

const NAME_PATTERN = NAME.pattern?.slice(1, -1);

function paramSchema(path: string, param: string): Schema {
  if (path.startsWith('/playbooks/')) return { type: 'string', enum: PlaybookName.options };
  const isName = param === 'step' || param === 'name' || path.includes(`/projects/:${param}`);
  return isName ? NAME : { type: 'string', minLength: 1 };
}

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

function tighten({ jsonSchema, zodSchema }: { jsonSchema: Schema; zodSchema: unknown }): void {
  Object.assign(jsonSchema, CHECKED_IN_CODE.get(zodSchema));
  // Text is trimmed before its length is checked.
  if (jsonSchema.minLength === 1) jsonSchema.pattern ??= '\\S';
  // Python's tools cannot generate from this class by its name.
  jsonSchema.pattern &&= jsonSchema.pattern.replace('\\p{Cc}', '\\x00-\\x1f\\x7f-\\x9f');
}

/** A query is all text, so a parameter is described by what it becomes, such as a boolean. */
function queryOf(input: z.ZodType): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: tighten,
  });
  const parsed = z.toJSONSchema(input, { unrepresentable: 'any' }).properties;
  return Object.entries(properties).map(([name, sent]) => {
    const becomes = parsed?.[name];
    const schema = typeof becomes === 'object' && becomes.type === 'boolean' ? becomes : sent;
    return { name, in: 'query', required: required.includes(name), schema };
  });
}

type Named = [name: string, schema: z.ZodType];

function components(io: 'input' | 'output', named: Named[]): Record<string, Schema> {
  const registry = z.registry<{ id: string }>();
  // Endpoints may share a schema, and a registry knows each by one name.
  for (const [id, schema] of named)
    registry.add(registry.has(schema) ? z.lazy(() => schema) : schema, { id });
  const { __shared, ...schemas } = z.toJSONSchema(registry, {
    io,
    unrepresentable: 'any',
    uri: (id) => SCHEMAS + id,
    override({ jsonSchema, zodSchema }) {
      if (io === 'input') tighten({ jsonSchema, zodSchema });
      if (io === 'output' && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  }).schemas;
  // Zod puts recursive schemas, such as any JSON, in a document of their own. Here they become components.
  const recursive = Object.entries(__shared?.$defs ?? {}).map(([id, schema]) => [`${io}_${id}`, schema]);
  const plain = Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema]);
  const text = JSON.stringify(Object.fromEntries([...plain, ...recursive]));
  return JSON.parse(text.replaceAll('__shared#/$defs/', `${io}_`));
}
