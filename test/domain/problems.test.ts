import { expect, test } from 'vitest';
import { problemsOf } from '../../domain/operations/problems.js';

const WELL = { diagnoses: [], search: {}, temporal: { reachable: true }, outbox: { backlog: 3, parked: 0 } };

test.each([
  [[], {}, {}],
  [['temporal'], { temporal: { reachable: false } }, {}],
  [['database'], { database: { writable: false } }, {}],
  [['message', 'set aside'], { setAside: { count: 2, items: [{ kind: 'message' }] } }, {}],
  [['reflection'], { diagnoses: [{ part: 'reflection', message: 'It failed' }] }, {}],
  [['search'], { search: { failure: 'The embedder is down' } }, {}],
  [
    ['a.md:3', 'b.md', 'vault'],
    {},
    { errors: [{ path: 'a.md', line: 3 }], conflicts: ['b.md'], vanished: { count: 9 } },
  ],
])('the problems are at %j', (places, health, vault) => {
  expect(problemsOf({ ...WELL, ...health }, vault).map(({ where }) => where)).toEqual(places);
});
