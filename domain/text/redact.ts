import { clip, clipMiddle, withoutColours } from './clip.js';
import { hidePrivate } from './private.js';
import { assignedSecrets, looksSecret } from './redaction/assignments.js';
import { argumentSecrets } from './redaction/commands.js';
import { holdsKey, keysIn } from './redaction/keys.js';
import { isIdName, isSecretName, kindOf } from './redaction/names.js';
import { withoutPersonalData } from './redaction/personal-data.js';
import { secretsInProse } from './redaction/prose.js';
import { isRandom } from './redaction/randomness.js';
import { requestSecrets } from './redaction/requests.js';
import { hide, REDACTED } from './redaction/spans.js';
import { isLiteral, JUDGED_CHARACTERS } from './redaction/values.js';

export { withoutHome } from './redaction/home.js';
export { holdsKey, isSecretName, REDACTED };

const FINDERS = [keysIn, assignedSecrets, argumentSecrets, requestSecrets, secretsInProse];

/** Hiding one secret can bring another within reach of its name. Real text settles in two or three passes. */
const MOST_PASSES = 6;

/** Removes credentials, personal data, private parts, and colour codes, which would hide them. Once is enough. */
export function redact(text: string): string {
  let current = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const plain = hidePrivate(withoutColours(current), REDACTED);
    const secrets = FINDERS.flatMap((find) => find(plain));
    const next = withoutPersonalData(hide(plain, secrets));
    if (next === current) return next;
    current = next;
  }
  return REDACTED;
}

/** Redacts before the last cut, so that no secret survives as an unrecognisable half. */
export function redactAndClip(text: string, limit: number): string {
  return clip(redact(clipMiddle(hidePrivate(text, REDACTED), limit * 4 + 8_000)), limit);
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A field's name says whether a random value is a secret or an id, as it does in text. */
function redactField(name: string, value: Json, limit: number): Json {
  if (isSecretName(name)) return REDACTED;
  if (typeof value !== 'string') return redactJson(value, limit);
  const [kind, text] = [kindOf(name), value.slice(0, JUDGED_CHARACTERS)];
  if (kind && isLiteral({ text, quoted: false }) && looksSecret(kind, text)) return REDACTED;
  const isId = isIdName(name) && /^[\w-]{1,64}$/.test(value) && isRandom(value) && !holdsKey(value);
  return isId ? clip(value, limit) : redactAndClip(value, limit);
}

/** Redacts and clips every string in `value`, and hides whatever stands under a secret's name. */
export function redactJson(value: Json, limit: number): Json {
  if (typeof value === 'string') return redactAndClip(value, limit);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactJson(item, limit));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [redact(name), redactField(name, item, limit)]),
  );
}
