import { z } from 'zod';
import { messageOf } from '../../domain/errors.js';

/** Prisma's adapter names some failures, and passes on others as `pg` or the system raised them. */
const Failure = z.object({
  message: z.string().optional(),
  code: z.string().optional().catch(undefined),
  kind: z.string().optional(),
  originalCode: z.string().optional(),
  originalMessage: z.string().optional(),
  cause: z.unknown().optional(),
  meta: z.object({ driverAdapterError: z.unknown().optional() }).optional(),
});
type Failure = z.infer<typeof Failure>;

const KINDS = ['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout', 'TooManyConnections'];
/** `pg` gives these no code. */
const MESSAGES = /^(?:Connection terminated|Client has encountered a connection error|timeout exceeded when)/;
/** A hosted PostgreSQL turns read-only as its disk fills, and so does the embedded one. */
const NO_ROOM = /^(?:53100|25006|ENOSPC|EDQUOT)$/;
const CODES = [
  NO_ROOM,
  // PostgreSQL's classes: the connection, the login, a deadlock, resources, the operator, and the system.
  /^(?:08|28|40|53|57|58)\w{3}$/,
  // No such database, a lock that was not granted, and a transaction that idled too long.
  /^(?:3D000|55P03|25P03)$/,
  // Prisma's: the connection, the pool, a transaction's time limit and a write conflict.
  /^P(?:100[0-38]|101[017]|2024|2028|2034)$/,
  /^E(?:CONNREFUSED|CONNRESET|PIPE|HOSTUNREACH|NETUNREACH|AI_AGAIN|NOTFOUND|TIMEDOUT|IO|MFILE|NFILE|NOMEM)$/,
];

/** An error and its causes, outermost first. */
function layersOf(error: unknown): Failure[] {
  const failure = Failure.safeParse(error).data;
  return failure ? [failure, ...layersOf(failure.meta?.driverAdapterError ?? failure.cause)] : [];
}

const codeOf = ({ originalCode, code }: Failure): string => originalCode ?? code ?? '';

/** Whether the database or the machine under it was at fault, so that the same may work in a moment. */
export function isDatabaseOutage(error: unknown): boolean {
  return layersOf(error).some(
    (layer) =>
      KINDS.includes(layer.kind ?? '') ||
      CODES.some((codes) => codes.test(codeOf(layer))) ||
      MESSAGES.test(layer.message ?? ''),
  );
}

export function isFullDisk(error: unknown): boolean {
  return layersOf(error).some((layer) => NO_ROOM.test(codeOf(layer)));
}

/** PostgreSQL's own words, if the error is one of its. They may quote the data. */
export function databaseComplaint(error: unknown): { code: string; message: string } | undefined {
  const { originalCode: code, originalMessage: message } = layersOf(error).at(-1) ?? {};
  return code && message ? { code, message } : undefined;
}

/** Where a URL that works in `psql` fails here, because the driver reads `sslmode` more strictly. */
const ADVICE: [RegExp, string][] = [
  [
    /^(?:self.signed certificate|unable to (?:verify|get) .*certificate|certificate |Hostname\/IP does not match)/i,
    "Unlike psql, Lessonloop checks the server's certificate and name under sslmode=require and prefer. Add sslrootcert=FILE to the URL to trust the certificate's issuer, or use sslmode=no-verify to encrypt without the check.",
  ],
  [
    /no encryption|SSL off|SSL (?:connection is )?required/i,
    'Unlike psql, Lessonloop uses TLS only if the URL asks for it. If the server requires TLS, add sslmode=verify-full.',
  ],
  [
    /does not support SSL/,
    'Unlike psql, Lessonloop never falls back to an unencrypted connection. To use one, set sslmode=disable in the URL.',
  ],
];

export function connectionFailure(error: unknown): Error {
  const cause = messageOf(error);
  const advice = ADVICE.find(([symptom]) => symptom.test(cause))?.[1];
  const failure = `Cannot connect to the database at LESSONLOOP_DATABASE_URL: ${cause}`;
  return new Error(advice ? `${failure.replace(/\.$/, '')}. ${advice}` : failure);
}
