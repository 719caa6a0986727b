import { z } from 'zod';
import { maybe } from '../parse.js';
import { head } from '../text/clip.js';
import { Level } from './level.js';
import { asLogfmt } from './lines.js';
import type { Fields } from './measures.js';
import type { NewLogRecord } from './record.js';
import { readTimestamp } from './timestamps.js';

const list = <S extends z.ZodType>(item: S) => maybe(z.array(item)).transform((items) => items ?? []);
/** JSON carries 64-bit numbers as strings, though not every exporter does. */
const Wide = maybe(z.union([z.number(), z.string().transform(Number)]).catch(0));

const AnyValue: z.ZodType = z.lazy(() =>
  z
    .object({
      stringValue: maybe(z.string()),
      boolValue: maybe(z.boolean()),
      intValue: Wide,
      doubleValue: Wide,
      arrayValue: maybe(z.object({ values: list(AnyValue) }).transform(({ values }) => values)),
      kvlistValue: maybe(z.object({ values: Attributes }).transform(({ values }) => values)),
    })
    .transform((value) => Object.values(value).find((given) => given !== undefined) ?? null),
);

const Attributes = list(z.object({ key: z.string().default(''), value: maybe(AnyValue) })).transform(
  (pairs): Fields => Object.fromEntries(pairs.map(({ key, value }) => [key, value ?? null])),
);

const OtlpRecord = z.object({
  timeUnixNano: Wide,
  observedTimeUnixNano: Wide,
  severityNumber: maybe(z.union([z.number(), z.string()])),
  severityText: maybe(z.string()),
  eventName: maybe(z.string()),
  body: maybe(AnyValue),
  attributes: Attributes,
});

/** The parts of OpenTelemetry's `ExportLogsServiceRequest` that we read. */
export const OtlpLogs = z.object({
  resourceLogs: list(
    z.object({
      resource: maybe(z.object({ attributes: Attributes })),
      scopeLogs: list(z.object({ logRecords: list(OtlpRecord) })),
    }),
  ),
});
export type OtlpLogs = z.infer<typeof OtlpLogs>;

/** Each resource's records, under its `service.name`. */
export function otlpBatches(
  { resourceLogs }: OtlpLogs,
  now: Date,
): { source: string; records: NewLogRecord[] }[] {
  return resourceLogs.map(({ resource, scopeLogs }) => {
    const attributes = Object.entries(resource?.attributes ?? {});
    const ours = Object.fromEntries(attributes.filter(([name]) => name.startsWith('lessonloop.')));
    return {
      source: head(String(resource?.attributes['service.name'] ?? '').trim(), 200) || 'unknown_service',
      records: scopeLogs.flatMap(({ logRecords }) => logRecords.map((record) => recordOf(record, ours, now))),
    };
  });
}

function recordOf(record: z.infer<typeof OtlpRecord>, shared: Fields, now: Date): NewLogRecord {
  const { body, attributes, eventName } = record;
  const structured = typeof body === 'object' && body !== null && !Array.isArray(body);
  const {
    message,
    msg,
    'exception.stacktrace': stack,
    ...fields
  }: Fields = {
    ...shared,
    ...(structured ? body : {}),
    ...attributes,
  };
  const said = [
    structured ? undefined : body,
    message,
    msg,
    eventName,
    fields['event.name'],
    fields['exception.message'],
  ].find((text) => text !== undefined && text !== null && text !== '');
  const text = typeof said === 'object' ? JSON.stringify(said) : String(said ?? asLogfmt(fields));
  return {
    ...fields,
    id: undefined,
    at: readTimestamp(record.timeUnixNano || record.observedTimeUnixNano, now)?.toISOString(),
    level: levelOf(record.severityNumber) ?? record.severityText,
    message: typeof stack === 'string' ? `${text}\n${stack}` : text,
  };
}

/** Four numbers to a level, from 1 for trace. Some exporters write the name, as in `SEVERITY_NUMBER_WARN2`. */
function levelOf(severity: number | string | undefined): string | undefined {
  if (typeof severity === 'string') return /^SEVERITY_NUMBER_(?!UNSPECIFIED)([A-Z]+)/.exec(severity)?.[1];
  return severity ? Level.options[Math.max(Math.ceil(severity / 4) - 2, 0)] : undefined;
}
