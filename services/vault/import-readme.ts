import { parseInput } from '../../domain/parse.js';
import { markedSection, NewReadme, ownText } from '../../domain/projects/readme.js';
import { withLineFeeds } from '../../domain/text/frontmatter.js';
import { withoutControls } from '../../domain/text/inert.js';
import { redact } from '../../domain/text/redact.js';
import { placeOf, readmeSubject } from '../../domain/vault/layout.js';
import { type Changed, mergeReadme } from '../../domain/vault/readme-merge.js';
import { lockReadme, storeReadme } from '../projects/readme.js';
import { currentProject } from '../store/project-aliases.js';
import type { Work } from '../store/write.js';
import { hasOtherFile, refuseCopy, type SavedFile, type Taken } from './saved-file.js';
import { Baseline, fingerprint, type Vault } from './vault.js';

export function readmeBaseline(content: string): Baseline {
  const text = redact(withoutControls(withLineFeeds(content)));
  return { textHash: fingerprint(ownText(text)), sectionHash: fingerprint(markedSection(text) ?? '') };
}

export async function importReadme(work: Work, vault: Vault, file: SavedFile): Promise<Taken> {
  const { org } = vault;
  const scope = placeOf(file.path)?.scope ?? '';
  const project = await currentProject(work.tx, org, scope.slice(scope.indexOf(':') + 1));
  const subject = readmeSubject(project);
  const { text } = parseInput(NewReadme, { text: withLineFeeds(file.text) });
  const known = await work.tx.vaultFile.findUnique({ where: { org_subject: { org, subject } } });
  if (known && hasOtherFile(vault, known, file)) refuseCopy(known);

  const before = known ? Baseline.parse(known.baseline) : readmeBaseline('');
  const changed = (content: string): Changed => {
    const { textHash, sectionHash } = readmeBaseline(content);
    return { own: textHash !== before.textHash, section: sectionHash !== before.sectionHash };
  };
  const row = await lockReadme(work.tx, { org, project });
  const stored = withLineFeeds(row?.text ?? '');
  const merged = row ? mergeReadme(text, changed(text), stored, changed(stored)) : text;
  if (!row || redact(merged) !== stored)
    await storeReadme(work, { org, project }, merged, changed(text).own || undefined);
  return { subject, scope, baseline: readmeBaseline(text) };
}
