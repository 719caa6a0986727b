import { z } from 'zod';
import { homeFolder } from '../adapters/home.js';
import { DEFAULT_CONTEXT, EFFORTS, LEAST_CONTEXT } from '../domain/model/size.js';
import { Duration, parseInput } from '../domain/parse.js';

const wholeNumber = (most: number) =>
  z.string().regex(/^\d+$/, 'must be a whole number').transform(Number).pipe(z.number().max(most));
const HttpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

const Environment = z.object({
  LESSONLOOP_PORT: wholeNumber(65_535).default(7420),
  LESSONLOOP_HOST: z.string().default('127.0.0.1'),
  LESSONLOOP_PUBLIC_URL: HttpUrl.optional(),
  LESSONLOOP_METRICS_PORT: wholeNumber(65_535).optional(),
  LESSONLOOP_RATE_LIMIT: wholeNumber(2 ** 31 - 1).optional(),
  LESSONLOOP_DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\//, 'must be a postgresql:// URL')
    .optional(),
  LESSONLOOP_TEMPORAL_BIN: z.string().optional(),
  LESSONLOOP_TEMPORAL_UI_URL: HttpUrl.optional(),
  LESSONLOOP_TEMPORAL_MB: wholeNumber(2 ** 31 - 1)
    .pipe(z.number().min(1))
    .default(150),
  LESSONLOOP_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
  LESSONLOOP_SLEEP_AFTER: z
    .union([z.literal('off'), Duration], {
      error: 'must be off, or a duration with its unit, such as 30m or 2h',
    })
    .prefault('30m'),
  LESSONLOOP_IDLE_TIMEOUT: Duration.prefault('6h'),
  LESSONLOOP_REMIND_EVERY: Duration.prefault('1d'),
  LESSONLOOP_REVIEW_TIMEOUT: Duration.prefault('14d'),
  LESSONLOOP_PROPOSALS_PER_WEEK: wholeNumber(2 ** 31 - 1).default(20),
  LESSONLOOP_WEBHOOK_URL: HttpUrl.optional(),
  LESSONLOOP_WEBHOOK_SECRET: z.string().optional(),
  LESSONLOOP_TOMBSTONE_SECRET: z.string().min(16, 'must have at least 16 characters').optional(),
  LESSONLOOP_STALE_AFTER: Duration.prefault('90d'),
  LESSONLOOP_SCOPE_LIMIT: wholeNumber(2 ** 31 - 1)
    .pipe(z.number().min(1))
    .default(10_000),
  LESSONLOOP_HOLDOUT: z
    .string()
    .regex(/^(?:0|0?\.\d+|1(?:\.0+)?)$/, 'must be a share from 0 to 1, such as 0.1')
    .transform(Number)
    .default(0),
  LESSONLOOP_MODEL: z.string().optional(),
  LESSONLOOP_MODEL_CONTEXT: wholeNumber(2 ** 31 - 1)
    .pipe(z.number().min(LEAST_CONTEXT))
    .default(DEFAULT_CONTEXT),
  LESSONLOOP_MODEL_EFFORT: z.enum(EFFORTS).optional(),
  LESSONLOOP_MODEL_DAILY_TOKENS: wholeNumber(2 ** 31 - 1).default(200_000),
  LESSONLOOP_EMBEDDINGS: z
    .string()
    .regex(/^(?:local|off|openai:.+)$/, 'must be local, openai:<model> or off')
    .default('local'),
  LESSONLOOP_MODELS_DIR: z.string().optional(),
  HF_ENDPOINT: HttpUrl.default('https://huggingface.co'),
  LESSONLOOP_EVIDENCE: z.enum(['full', 'minimal'], { error: 'must be full or minimal' }).default('full'),
  LESSONLOOP_ASK_AFTER_FAILURE: z.stringbool({ error: 'must be on or off' }).default(true),
  LESSONLOOP_VAULT: z.stringbool({ error: 'must be on or off' }).default(true),
  LESSONLOOP_PERSONAL_MEMORY: z.stringbool({ error: 'must be on or off' }).default(true),
  LESSONLOOP_PROJECT_KNOWLEDGE: z.stringbool({ error: 'must be on or off' }).default(true),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: z.string().optional(),
});

export interface Settings extends z.output<typeof Environment> {
  home: string;
  /** Temporal's own variables name a server, so we start none. */
  externalTemporal: boolean;
}

/** An empty variable counts as unset, as in a Compose file or an `.env` template. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]),
  );
  const settings = parseInput(Environment, given);
  if (settings.LESSONLOOP_MODEL || settings.LESSONLOOP_EMBEDDINGS.startsWith('openai:'))
    parseInput(HttpUrl.optional(), settings.OPENAI_BASE_URL, ['OPENAI_BASE_URL']);
  if (settings.LESSONLOOP_WEBHOOK_URL)
    parseInput(z.string(), settings.LESSONLOOP_WEBHOOK_SECRET, ['LESSONLOOP_WEBHOOK_SECRET']);
  const externalTemporal = Boolean(
    given.TEMPORAL_ADDRESS ?? given.TEMPORAL_PROFILE ?? given.TEMPORAL_CONFIG_FILE,
  );
  return { ...settings, home: homeFolder(env), externalTemporal };
}
