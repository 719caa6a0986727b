import { systemCodeOf, UnreadableFile } from '../../adapters/folder.js';
import { Refusal } from '../../domain/errors.js';
import { plural } from '../../domain/text/clip.js';
import { FrontmatterError } from '../../domain/text/frontmatter.js';
import { placeOf } from '../../domain/vault/layout.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { causeOf, isOutage } from '../store/outages.js';
import { markChanged } from '../store/vault-changes.js';
import type { Vault } from './vault.js';

interface Trouble {
  path: string;
  subject?: string;
  writing?: boolean;
}

/** Records what is wrong with a file. An error that is not the file's fault is thrown on. */
export async function reportProblem(
  { deps: { db, now }, org }: Vault,
  { path, subject, writing = false }: Trouble,
  error: unknown,
): Promise<void> {
  const refusedFor = error instanceof Refusal ? error.details.memoryId : undefined;
  const problem = {
    ...explain(error, writing),
    scope: placeOf(path)?.scope ?? null,
    subject: subject ?? (typeof refusedFor === 'string' ? refusedFor : null),
    writing,
  };
  await db.queries.vaultProblem.upsert({
    where: { org_path: { org, path } },
    create: { org, path, since: now(), ...problem },
    update: problem,
  });
}

function explain(error: unknown, writing: boolean): { line: number | null; message: string } {
  if (error instanceof FrontmatterError) return { line: error.line, message: error.reason };
  if (error instanceof Refusal || error instanceof UnreadableFile)
    return { line: null, message: error.message };
  const code = systemCodeOf(error);
  if (isOutage(error) || (writing && !code)) throw error;
  if (!code) return { line: null, message: `It cannot be taken in. ${causeOf(error)}` };
  return { line: null, message: `It cannot be ${writing ? 'written' : 'read'} (${code}).` };
}

/** A missing permission can be put right with no change to the file. */
export async function retryProblems({ deps: { db }, org, lookAt }: Vault): Promise<void> {
  const problems = await db.queries.vaultProblem.findMany({ where: { org } });
  for (const { path, writing } of problems) if (!writing) lookAt(path);
  await markChanged(
    db.queries,
    org,
    problems.flatMap(({ subject, writing }) => (writing && subject) || []),
  );
}

/** Shows in health that the vault needs a person. It gives counts alone, since a file's name can be personal. */
export async function diagnose({ deps, org }: Vault): Promise<void> {
  const { vaultProblem, vaultFile, diagnosis } = deps.db.queries;
  const errors = await vaultProblem.count({ where: { org } });
  const held = await vaultFile.count({ where: { org, state: 'held' } });
  const findings = [
    errors > 0 && `${plural(errors, 'file')} could not be synced.`,
    held > 0 && `${plural(held, 'file')} vanished, and nothing is forgotten until someone confirms.`,
  ].filter(Boolean);
  const message = findings.length > 0 ? `${findings.join(' ')} See \`lessonloop vault\`.` : undefined;
  const shown = await diagnosis.findUnique({ where: { org_part: { org, part: 'vault' } } });
  if (shown?.message === message) return;
  await (message ? recordDiagnosis(deps, org, 'vault', message) : clearDiagnosis(deps, org, 'vault'));
}
