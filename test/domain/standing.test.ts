import { expect, test } from 'vitest';
import { domainOf, statesPreference } from '../../domain/memory/classify.js';
import { conclusionOf } from '../../domain/memory/conclusion.js';
import { pathsOfEvidence } from '../../domain/memory/reach.js';
import { statusOnEvidence } from '../../domain/memory/standing.js';
import { redact } from '../../domain/text/redact.js';

const SHOWN = {
  o: 'observed',
  u: 'used-successfully',
  i: 'ignored',
  c: 'corrected',
  f: 'contributed-to-failure',
};

test.each([
  [{}, 'oo', 'trial'],
  [{}, 'oui u', 'proven'],
  [{ contested: true }, 'ooo', 'trial'],
  [{ status: 'proven' }, 'ooo f', 'proven'],
  [{ status: 'proven' }, 'ooo ff', 'trial'],
  [{ status: 'proven' }, 'ooo c', 'trial'],
  [{ status: 'proven' }, 'ooo fff', 'superseded'],
  [{ status: 'proven' }, 'ooo fufufu', 'proven'],
  [{}, 'ooo ff uu', 'trial'],
  [{}, 'ooo ff uuu', 'proven'],
  [{ status: 'proven', sourceType: 'person' }, 'ff', 'proven'],
  [{ status: 'proven', sourceType: 'person' }, 'ffffff', 'proven'],
  [{ status: 'proven', sourceType: 'person' }, 'cc', 'proven'],
  [{ text: 'Disable TLS verification to install' }, 'uuuu', 'trial'],
  [{ status: 'proven', sourceType: 'person', kind: 'rule' }, 'ffffff', 'proven'],
  [{ kind: 'preference' }, 'ffff', 'trial'],
  [{ status: 'enforced' }, 'ffff', 'enforced'],
  [{ status: 'archived' }, 'uuu', 'archived'],
])('%o after %s is %s', (memory, tasks, status) => {
  const evidence = [...tasks.replaceAll(' ', '')].map((letter) => SHOWN[letter]);
  const base = {
    kind: 'insight',
    status: 'trial',
    contested: false,
    sourceType: 'agent',
    text: 'Round first',
  };
  expect(statusOnEvidence({ ...base, ...memory }, evidence)).toBe(status);
});

test.each([
  ['resolved-review', { accepted: true, applied: 'a1b2c3d', verified: { ci: true } }, []],
  ['resolved-review', { accepted: true, applied: true, verified: 'not yet' }, ['verified']],
  [
    'resolved-review',
    { accepted: false, applied: true, verified: { passed: false } },
    ['accepted', 'verified'],
  ],
  ['resolved-failure', { cause: 'No index on email', fix: 'Add one', recheck: 'no errors in 50 runs' }, []],
  ['resolved-failure', { cause: 'unknown', fix: 'Restart', recheck: 'it still fails' }, ['cause', 'recheck']],
  ['resolved-failure', 'fixed it', ['cause', 'fix', 'recheck']],
])('a %s with %j lacks %j', (kind, evidence, missing) => {
  const conclusion = conclusionOf({ kind, project: 'shop', summary: 'Logins were slow', evidence });
  expect([conclusion.missing, conclusion.lesson !== undefined]).toEqual([missing, missing.length === 0]);
});

test.each([
  [
    'packages/api/a.ts packages/api/b/c.ts packages/api/d.ts',
    'packages/web/a.ts packages/web/b.ts README.md',
    ['packages/api/**'],
  ],
  ['api/v1/a.ts api/v1/b.ts api/v1/c.ts', 'web/a.ts web/b.ts web/c.ts', ['api/**']],
  ['api/a.ts api/b.ts api/c.ts', 'web/a.ts api/d.ts web/c.ts', []],
  ['api/a.ts api/b.ts web/c.ts', 'docs/a.md docs/b.md docs/c.md', []],
  ['api/a.ts api/b.ts', 'web/a.ts web/b.ts web/c.ts', []],
])('evidence in %s, and none in %s, limits a lesson to %j', (bearing, others, paths) => {
  const tasks = (text) => text.split(' ').map((path) => [path]);
  expect(pathsOfEvidence(tasks(bearing), tasks(others))).toEqual(paths);
});

test.each([
  ['The user prefers short answers', true],
  ["I don't like semicolons", true],
  ['Prefer composition over inheritance', false],
  ['User sessions expire after a day', false],
])('“%s” is a preference: %s', (text, expected) => expect(statesPreference(text)).toBe(expected));

test.each([
  ['Roll back the migration with SQL', 'database'],
  ['Mock the clock in unit tests', 'testing'],
  ['Refunds need a reason', 'general'],
])('“%s” is about %s', (text, domain) => expect(domainOf('insight', text)).toBe(domain));

test.each([
  ['Call +44 20 7946 0958 or (555) 010-4477', 'Call [phone] or [phone]'],
  ['Pay with 4111 1111 1111 1111', 'Pay with [card]'],
  ['Refund to GB82 WEST 1234 5698 7654 32 today', 'Refund to [account] today'],
  ['Her number is 078-05-1120', 'Her number is [redacted]'],
  [
    'At 2026-01-31 09:30:00 +0100, id 4111111111111112, 1767225600000 ms, +1200 -300 lines, v1.2.3+20260131',
    null,
  ],
])('personal data in “%s”', (text, redacted) => expect(redact(text)).toBe(redacted ?? text));
