import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, clipMiddle } from '../../domain/text/clip.js';
import { holdsKey, redact } from '../../domain/text/redact.js';

const SEEDED = { seed: 7420, numRuns: 300 };
const FILL = 'Zx9Qw8Er7Ty6Ui5Op4As3Df2';

test.each([
  [`export OPENAI_API_KEY=sk-${FILL}`, 'export OPENAI_API_KEY=[redacted]'],
  [`clone with ghp_${FILL}`, 'clone with [redacted]'],
  [`postgres://shop:${FILL}@db/shop`, 'postgres://shop:[redacted]@db/shop'],
  [`Authorization: Bearer ${FILL}`, 'Authorization: Bearer [redacted]'],
  [`{"password": "open sesame"}`, '{"password": "[redacted]"}'],
  ['The password for staging is `hunter22`', 'The password for staging is `[redacted]`'],
  [`docker login -u ada -p ${FILL}`, 'docker login -u ada -p [redacted]'],
  [`MAILER_KEY=${FILL} make`, 'MAILER_KEY=[redacted] make'],
  [`curl https://example.com/a?v=2&sig=${FILL}`, 'curl https://example.com/a?v=2&sig=[redacted]'],
  ['logo@2x.png, vite@5.0.0-rc.next', 'logo@2x.png, vite@5.0.0-rc.next'],
  ['The token is base64-encoded', 'The token is base64-encoded'],
  ['write to ada@example.com', 'write to [email]'],
  ['git@example.com:shop/api.git', 'git@example.com:shop/api.git'],
  ['token: expired', 'token: expired'],
  ['db:\n  password: correcthorse\n', 'db:\n  password: [redacted]\n'],
  ['password: required', 'password: required'],
])('%s is kept as %s', (text, kept) => {
  expect(redact(text)).toBe(kept);
  expect(redact(kept)).toBe(kept);
});

test('clipping keeps within its limit and never splits a character', () => {
  const property = fc.property(
    fc.string({ unit: 'grapheme', size: 'large' }),
    fc.integer({ min: 20, max: 120 }),
    (text, limit) =>
      [clip(text, limit), clipMiddle(text, limit)].every(
        (clipped) => clipped.length <= limit && clipped.isWellFormed(),
      ),
  );
  fc.assert(property, SEEDED);
});

test.for([
  ['in colour', (key) => `\u001b[1;31m${key}\u001b[0m`],
  ['in colour within JSON', (key) => JSON.stringify(`\u001b[31m${key}`)],
  ['on a new line within JSON', (key) => JSON.stringify(`Refused:\n${key}`)],
  ['in a URL', (key) => encodeURIComponent(`key: ${key}`)],
])('a key %s is redacted', ([, wrap]) => {
  for (const key of [`ghp_${'Zx9Qw8'.repeat(6)}`, `AKIA${'ZX9Q'.repeat(4)}`])
    expect(redact(wrap(key))).not.toMatch(/zx9q/i);
});

test('an id is taken for a key only where it has the random part of one', () => {
  expect(holdsKey(`job/ghp_${'Zx9Qw8'.repeat(6)}`)).toBe(true);
  const ids = [
    'sk-learn-experiments-1a2b3c4d',
    'hf_transformers_utils-1a2b3c4d',
    `toolu_${'Zx9Qw8'.repeat(4)}`,
  ];
  expect(ids.filter(holdsKey)).toEqual([]);
});
