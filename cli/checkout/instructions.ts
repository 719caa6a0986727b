import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIPS } from '../../domain/limits.js';

const FILES = ['AGENTS.md', 'CLAUDE.md', join('.claude', 'CLAUDE.md')];

/** What a checkout already tells every agent, if anything. */
export function instructionsOf(root: string): string | undefined {
  const texts = FILES.map((name) => {
    try {
      return readFileSync(join(root, name), 'utf8');
    } catch {
      return ''; // Most checkouts lack most of them.
    }
  });
  return texts.join('\n').trim().slice(0, CLIPS.instructions) || undefined;
}
