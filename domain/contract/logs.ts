import { z } from 'zod';
import { Finding, FindingKind } from '../logs/finding.js';
import { LogRecord, NewLogRecord, OutsideSource, SourceName } from '../logs/record.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

export const LogBatch = z.object({ source: OutsideSource, records: z.array(NewLogRecord) });
export type LogBatch = z.infer<typeof LogBatch>;

export const LogReceipt = z.object({
  accepted: z.int(),
  duplicates: z.int().describe('Records whose id their source had sent before. They are not in `accepted`'),
  setAside: z.int().optional().describe('Records that could not be stored, if any. Health has the cause'),
});
export type LogReceipt = z.infer<typeof LogReceipt>;

export const LogFilter = Paging.extend({ source: SourceName.optional() });
export type LogFilter = z.infer<typeof LogFilter>;

export const FindingFilter = LogFilter.extend({
  status: Finding.shape.status.optional(),
  kind: FindingKind.optional(),
});
export type FindingFilter = z.infer<typeof FindingFilter>;

export const logEndpoints = {
  sendLogs: {
    method: 'POST',
    path: '/logs',
    role: 'agent',
    summary: 'Store log records for analysis',
    input: LogBatch,
    reply: LogReceipt,
  },
  listLogs: {
    method: 'GET',
    path: '/logs',
    role: 'reviewer',
    summary: 'The stored records, last to arrive first',
    input: LogFilter,
    reply: z.object({ records: z.array(LogRecord), nextCursor: NextCursor }),
  },
  listFindings: {
    method: 'GET',
    path: '/logs/findings',
    role: 'orchestrator',
    summary: 'Current and ended findings with their numbers, newest first',
    input: FindingFilter,
    reply: z.object({ findings: z.array(Finding), nextCursor: NextCursor }),
  },
} as const satisfies Record<string, Endpoint>;
