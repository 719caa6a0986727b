import type { Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson } from '../../domain/access.js';
import type { Pruning, Scan, ScanResult } from '../../domain/contract/scans.js';
import { Refusal } from '../../domain/errors.js';
import {
  type Finding,
  isPlain,
  keyOf,
  originOf,
  pathsOf,
  textOf,
  titleOf,
} from '../../domain/scan/finding.js';
import { projectScope } from '../../domain/scopes.js';
import { redact } from '../../domain/text/redact.js';
import { admit, lockScope } from '../memory/gate.js';
import { LIVE } from '../memory/read.js';
import { setStatus } from '../memory/status.js';
import type { Store } from '../store/deps.js';
import { type Caller, type Work, write } from '../store/write.js';
import { repositoryAuthor } from './author.js';

/** Words each finding, and keeps it as the project's fact under its key. */
export function recordScan(deps: Store, caller: Caller, project: string, scan: Scan): Promise<ScanResult[]> {
  return write(deps, caller, async (work) => {
    const place = { org: caller.org, scope: projectScope(project) };
    await lockScope(work.tx, place);
    const results: ScanResult[] = [];
    for (const finding of scan.findings) {
      const [key, text] = [redact(keyOf(finding)), redact(textOf(finding))];
      const known = await work.tx.memory.findMany({ where: { ...place, key, ...LIVE } });
      const result =
        reasonToLeave(known, text, finding, scan) ?? (await keep(work, caller, place.scope, finding, scan));
      results.push({ key, text, result });
    }
    return results;
  });
}

function reasonToLeave(
  known: Rows.Memory[],
  text: string,
  { citations }: Finding,
  { onDefaultBranch }: Scan,
): 'unchanged' | 'skipped' | undefined {
  const same = known.find((memory) => memory.text === text);
  if (!onDefaultBranch && known.length > 0) return same ? 'unchanged' : 'skipped';
  const settled =
    same?.sourceType === 'person' || (same?.sourceType === 'repository' && cites(same, citations));
  return settled ? 'unchanged' : undefined;
}

function cites(memory: Rows.Memory, citations: Finding['citations']): boolean {
  const canonical = (list: unknown): string => JSON.stringify(list, ['type', 'ref', 'hash']);
  return canonical(memory.citations) === canonical(citations);
}

async function keep(
  work: Work,
  caller: Caller,
  scope: string,
  finding: Finding,
  { commit }: Scan,
): Promise<ScanResult['result']> {
  try {
    const { result } = await admit(work, {
      org: caller.org,
      scope,
      kind: 'fact',
      key: keyOf(finding),
      maintained: true,
      text: textOf(finding),
      title: titleOf(finding),
      domain: 'repo',
      paths: pathsOf(finding),
      citations: finding.citations,
      owner: caller.user,
      sourceType: isPerson(caller) || isPlain(finding) ? 'repository' : 'agent',
      sources: [{ type: 'repository', id: originOf(finding) }],
      actor: actorOf(caller),
      reason: commit ? `Scanned at ${commit.slice(0, 12)}` : 'Scanned',
    });
    return result === 'duplicate' ? 'unchanged' : result;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'FORGOTTEN') return 'forgotten';
    throw error;
  }
}

/** Supersedes what earlier scans found and this one did not. A fact that a person has reworded is theirs, and stays. */
export function pruneScan(deps: Store, caller: Caller, project: string, pruning: Pruning): Promise<string[]> {
  return write(deps, caller, async (work) => {
    const place = { org: caller.org, scope: projectScope(project) };
    await lockScope(work.tx, place);
    const scanned = await work.tx.memory.findMany({
      where: {
        ...place,
        ...LIVE,
        sourceType: { not: 'person' },
        sources: { some: { type: 'repository', ref: pruning.origin } },
      },
    });
    const kept = new Set(pruning.keep.map(redact));
    const gone = scanned.filter(({ key }) => key && !kept.has(key));
    for (const memory of gone)
      await setStatus(work, memory, 'superseded', repositoryAuthor(caller, 'A scan no longer finds it'));
    return gone.flatMap(({ key }) => key ?? []);
  });
}
