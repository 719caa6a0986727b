import { messageOf } from '../../domain/errors.js';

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
