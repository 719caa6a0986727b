import type { Citation } from '../memory/memory.js';
import { isPlainName } from './finding.js';

/** Whether `after` cites the same texts as `before`, with some in new places or given their first hash. */
export function isRelocation(before: Citation[], after: Citation[]): boolean {
  return (
    before.length === after.length &&
    after.every(({ type, ref, hash }, index) => {
      const was = before[index];
      if (type !== was?.type) return false;
      const samePlace =
        ref === was.ref || (type === 'file' && (isPlainName(ref) || fileOf(ref) === fileOf(was.ref)));
      return samePlace && (hash === was.hash || (was.hash === undefined && isPlainName(hash ?? '')));
    })
  );
}

const fileOf = (ref: string): string => ref.replace(/:\d+(?:-\d+)?$/, '');
