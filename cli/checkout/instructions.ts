import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIPS } from '../../domain/limits.js';
import { head } from '../../domain/text/clip.js';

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
  return head(texts.join('\n').trim(), CLIPS.instructions) || undefined;
}
