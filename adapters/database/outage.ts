import { z } from 'zod';

/** Prisma's adapter names some failures, and passes on others as `pg` or the system raised them. */
const Failure = z.object({
  message: z.string().optional(),
  code: z.string().optional(),
  kind: z.string().optional(),
  cause: z.unknown().optional(),
  meta: z.object({ driverAdapterError: z.unknown().optional() }).optional(),
});

const KINDS = ['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout', 'TooManyConnections'];
/** PostgreSQL's codes for a broken connection and a server that starts or stops, and the system's. */
const CODES = /^(?:0800[0-6]|57P0[123]|ECONNREFUSED|ECONNRESET|EPIPE|EHOSTUNREACH|ENETUNREACH|EAI_AGAIN)$/;
/** `pg` gives these no code. */
const MESSAGES = /^(?:Connection terminated|Client has encountered a connection error|timeout exceeded when)/;

/** Whether a query failed because the database was away, so that the same may work in a moment. */
export function isDatabaseOutage(error: unknown): boolean {
  const failure = Failure.safeParse(error).data;
  if (!failure) return false;
  const { kind = '', code = '', message = '', cause, meta } = failure;
  return (
    KINDS.includes(kind) ||
    CODES.test(code) ||
    MESSAGES.test(message) ||
    isDatabaseOutage(meta?.driverAdapterError ?? cause)
  );
}
