import { historyOf } from '../../adapters/git/working-tree.js';
import type { Citation } from '../../domain/memory/memory.js';
import { type CoChange, coChanges } from '../../domain/scan/co-change.js';
import { Finding, LONGEST_NAME, MOST_NAMES, type Origin } from '../../domain/scan/finding.js';
import type { Cited, Tree } from '../../domain/scan/package.js';
import { type Survey, type Surveyed, survey } from '../../domain/scan/survey.js';
import { tally } from '../../domain/tally.js';
import { citeLines, linesAt } from '../checkout/citations.js';
import type { Checkout } from '../checkout/identity.js';
import type { WorkingTree } from '../checkout/working-tree.js';

export interface Findings {
  findings: Finding[];
  problems: Survey['problems'];
  /** What was read in full, so that a fact missing from `findings` is gone. */
  complete: Origin[];
}

export async function findingsIn({ root }: Checkout, { files, commit }: WorkingTree): Promise<Findings> {
  const tree = treeOf(root, files);
  const { surveyed, problems } = survey(tree);
  const history = commit ? await historyOf(root) : undefined;
  const findings = [
    ...surveyed.map((each) => cited(tree, each)),
    ...coChanges(history ?? [], tree.has).map(citedChange),
  ];
  const complete: Origin[] = [];
  if (problems.length === 0) complete.push('manifests');
  if (history) complete.push('history');
  // A path too long to be a key costs its own fact, and no other.
  return { findings: findings.filter((finding) => Finding.safeParse(finding).success), problems, complete };
}

function treeOf(root: string, files: string[]): Tree {
  const present = new Set(files);
  const read = new Map<string, string[]>();
  return {
    files,
    has: (path) => present.has(path),
    lines(path) {
      const lines = read.get(path) ?? linesAt(root, path);
      if (!lines) throw new Error(`${path} is unreadable, over 2 MB, or a link out of the checkout`);
      read.set(path, lines);
      return lines;
    },
  };
}

function cited(tree: Tree, { sightings, ...subject }: Surveyed): Finding {
  const shown = sightings.filter(({ name }) => name.length <= LONGEST_NAME).slice(0, MOST_NAMES);
  const cite = ({ path, line }: Cited): Citation =>
    line ? citeLines(path, tree.lines(path), line) : { type: 'file', ref: path };
  return {
    ...subject,
    names: shown.map(({ name }) => name),
    total: sightings.length,
    citations: tally(shown.map(cite), ({ ref }) => ref).map(([first]) => first),
  };
}

function citedChange({ evidence, ...change }: CoChange): Finding {
  const files = change.partners.map(({ path }): Citation => ({ type: 'file', ref: path }));
  const commits = evidence.map((id): Citation => ({ type: 'commit', ref: id.slice(0, 12) }));
  return { topic: 'changes with', ...change, citations: [...files, ...commits] };
}
