import { markedSection, ownText, withMarkedSection } from '../projects/readme.js';
import { withoutControls } from '../text/inert.js';
import { redact } from '../text/redact.js';
import { conflictBlock } from './body.js';

/** Which parts of a README have changed on one side since the two agreed. */
export interface Changed {
  own: boolean;
  section: boolean;
}

/** One README from a person's file and the stored one. Where both rewrote the text, the person's leads. */
export function mergeReadme(file: string, inFile: Changed, stored: string, inStore: Changed): string {
  const section = markedSection(inStore.section ? stored : file);
  if (!inStore.own || redact(ownText(file)) === ownText(stored)) return withMarkedSection(file, section);
  if (!inFile.own) return stored;
  return withMarkedSection(`${file.trimEnd()}\n\n${conflictBlock(ownText(stored))}\n`, section);
}

/** The stored README as its file should read. Storing redacts, which is no reason to alter what a person typed. */
export function readmeFile(stored: string, file: string): string {
  const updated = withMarkedSection(file, markedSection(stored));
  return redact(updated) === stored ? updated : withoutControls(stored);
}
