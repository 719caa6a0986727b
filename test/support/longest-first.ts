import { BaseSequencer } from 'vitest/node';

/** The files that take longest, or that mostly wait. Vitest knows no times on a new machine, and goes by size. */
const LONGEST = [
  'cli/server',
  'production/secrets',
  'set-aside/awkward-text',
  'cli/proxies',
  'set-aside/full-disk',
  'cli/temporal-database',
  'production/erasure',
];

/** Those first, and the tests that need no server last, since they are short enough to end together. */
function rankOf({ moduleId, project }) {
  const place = LONGEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return place >= 0 ? place : LONGEST.length + Number(project.name === 'domain');
}

export class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
