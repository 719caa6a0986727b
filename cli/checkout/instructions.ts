import { join } from 'node:path';
import { textAt } from '../../adapters/files.js';
import { CLIPS } from '../../domain/limits.js';
import { head } from '../../domain/text/clip.js';

const FILES = ['AGENTS.md', 'CLAUDE.md', join('.claude', 'CLAUDE.md')];

/** What a checkout already tells every agent, if anything. */
export function instructionsOf(root: string): string | undefined {
  const texts = FILES.map((name) => textAt(join(root, name)) ?? '');
  return head(texts.join('\n').trim(), CLIPS.instructions) || undefined;
}
