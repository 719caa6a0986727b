import type { Client } from '../../clients/typescript/index.js';
import type { ScanResult } from '../../domain/contract/scans.js';
import { keyOf } from '../../domain/scan/finding.js';
import { readmeSeed } from '../../domain/scan/readme-seed.js';
import { tally } from '../../domain/tally.js';
import { plural } from '../../domain/text/clip.js';
import { linesAt } from '../checkout/citations.js';
import type { Checkout } from '../checkout/identity.js';
import { inPages } from '../checkout/pages.js';
import { workingTreeOf } from '../checkout/working-tree.js';
import { listCounts } from '../output.js';
import { type Findings, findingsIn } from './findings.js';

const README = /^readme(?:\.(?:md|markdown|rst|txt))?$/i;

export interface ScanReport {
  project: string;
  onDefaultBranch: boolean;
  facts: ScanResult[];
  /** The keys of facts that the checkout no longer shows. */
  retired: string[];
  problems: Findings['problems'];
  /** A person has edited the project's README, so the checkout's was not copied. */
  readmeKept: boolean;
}

/** Records a checkout's facts, retires those that are gone, and copies its README. Any token will do. */
export async function scanCheckout(client: Client, checkout: Checkout): Promise<ScanReport> {
  const { project: id, root } = checkout;
  const tree = await workingTreeOf(checkout);
  const { commit, onDefaultBranch } = tree;
  const { findings, problems, complete } = await findingsIn(checkout, tree);
  const facts = await inPages(findings, (page) =>
    client.recordScan({ id, commit, onDefaultBranch, findings: page }),
  );

  const retired: string[] = [];
  for (const origin of onDefaultBranch ? complete : [])
    retired.push(...(await client.pruneScan({ id, origin, keep: findings.map(keyOf) })).retired);

  const readme = tree.files.find((file) => README.test(file));
  const ownText = (readme && linesAt(root, readme)?.join('\n')) ?? '';
  // Another branch's README is not the project's yet, and a stack alone should replace nothing.
  const follow = onDefaultBranch && ownText.trim() !== '';
  const ours =
    ownText.trim() || findings.length > 0
      ? await client.putReadme({ id, seed: true, follow, text: readmeSeed(id, ownText, findings) })
      : undefined;
  return { project: id, onDefaultBranch, facts, retired, problems, readmeKept: follow && !!ours?.byPerson };
}

const RESULT_WORDS: Record<ScanResult['result'], string> = {
  created: 'new',
  replaced: 'changed',
  contested: 'contested',
  unchanged: 'unchanged',
  skipped: 'left as on the default branch',
  forgotten: 'forgotten',
};

/** A line of counts, and one for each file that could not be read. */
export function describeScan({ project, facts, retired, problems, readmeKept }: ScanReport): string {
  const counts = tally(facts, ({ result }) => result).map((group) => [
    RESULT_WORDS[group[0].result],
    group.length,
  ]);
  const all = { ...Object.fromEntries(counts), retired: retired.length };
  const found =
    facts.length + retired.length > 0
      ? `Found ${plural(facts.length, 'fact')} about ${project}: ${listCounts(all)}.`
      : `Found no facts about ${project}. The scan reads Node, Python, Go, Rust, Maven and Gradle manifests, and git history.`;
  const kept = readmeKept
    ? ["A person has edited the project's README, so it does not follow the repository's."]
    : [];
  return [found, ...kept, ...problems.map(({ path, reason }) => `Could not read ${path}: ${reason}.`)].join(
    '\n',
  );
}
