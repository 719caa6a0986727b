import type { Rows } from '../../adapters/database/database.js';
import { GitFailure } from '../../adapters/git/git.js';
import { withRemote } from '../../adapters/git/remote.js';
import type { Pull } from '../../domain/contract/sharing.js';
import { Refusal } from '../../domain/errors.js';
import type { Page } from '../../domain/playbooks.js';
import { isSharedFile, readRepository, type SharedFiles } from '../../domain/sharing/repository.js';
import { plural, storable } from '../../domain/text/clip.js';
import type { Deps, Store } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { guardItems } from '../store/set-aside.js';
import { type Caller, transact, type Work, write } from '../store/write.js';
import { applyContents } from './entries.js';
import { requireSharedRepository, SHARED_PART } from './repository.js';

/** A pull that someone asked for. It needs no Temporal, and changes all or nothing. */
export async function pullShared(deps: Store, caller: Caller, domains?: string[]): Promise<Pull> {
  const repository = await requireSharedRepository(deps.db.queries, caller.org);
  const apply = await fetchChanges(deps, repository, domains?.length ? domains : repository.domains);
  const pull = await write(deps, caller, apply);
  // One domain that reads well says nothing of the others.
  if (!domains?.length) await noteProblems(deps, caller.org, pull);
  return pull;
}

/** The playbook's pull. An organisation with no shared repository has nothing to do. */
export async function syncShared(deps: Store, org: string): Promise<Page> {
  const repository = await deps.db.queries.sharedRepository.findUnique({ where: { org } });
  if (!repository) return { more: false, counts: {} };
  const pull = await transact(deps, await fetchChanges(deps, repository, repository.domains));
  await noteProblems(deps, org, pull);
  return { more: false, counts: { ...pull.counts, unreadable: pull.problems.length } };
}

/** Fetches outside any transaction, and gives the change to make inside one. */
async function fetchChanges(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  { org, url }: Rows.SharedRepository,
  domains: string[],
): Promise<(work: Work) => Promise<Pull>> {
  const { commit, files } = await fetchFiles(deps, org, url);
  // A repository with no commits has removed nothing: it is new, or the wrong one.
  const wanted = (domain: string): boolean =>
    commit !== null && (domains.length === 0 || domains.includes(domain));
  const contents = readRepository(files, wanted);
  return async (work) => {
    const guard = await guardItems(deps, { org, kind: 'shared-entry', tx: work.tx });
    const applied = await applyContents(work, guard, org, contents, wanted);
    await work.tx.sharedRepository.updateMany({ where: { org, url }, data: { commit, pulledAt: work.now } });
    return { commit, ...applied };
  };
}

async function fetchFiles(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  org: string,
  url: string,
): Promise<{ commit: string | null; files: SharedFiles }> {
  try {
    return await withRemote({ url, attending: false }, async (remote) => {
      const files = [...((await remote?.read(isSharedFile)) ?? [])];
      return {
        commit: remote?.commit ?? null,
        files: new Map(files.map(([path, text]) => [path, storable(text)])),
      };
    });
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const message = `The shared repository could not be read. ${error.message}`;
    await recordDiagnosis(deps, org, SHARED_PART, message);
    throw new Refusal('UNAVAILABLE', message);
  }
}

function noteProblems(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  org: string,
  { problems }: Pull,
): Promise<void> {
  const [first] = problems;
  if (!first) return clearDiagnosis(deps, org, SHARED_PART);
  const message = `${plural(problems.length, 'part')} of the shared repository could not be read. ${first.file}:${first.line}: ${first.reason}`;
  return recordDiagnosis(deps, org, SHARED_PART, message);
}
