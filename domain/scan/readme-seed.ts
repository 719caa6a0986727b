import { README_CHARACTERS } from '../projects/readme.js';
import { byFrequency, unique } from '../tally.js';
import { clip } from '../text/clip.js';
import type { Finding } from './finding.js';

const SHOWN_NAMES = 12;
/** Leaves room for the stack, and for the section that `taskOutcome` keeps. */
const LONGEST_OWN_TEXT = README_CHARACTERS - 50_000;

/** A project's README until a person edits it: the checkout's own, and the stack that the scan found. */
export function readmeSeed(project: string, ownText: string, findings: Finding[]): string {
  const facts = findings.filter((finding) => finding.topic !== 'changes with');
  const named = (topic: string, topOnly = false): string[] =>
    facts.filter((fact) => fact.topic === topic && !(topOnly && fact.folder)).flatMap(({ names }) => names);
  const commands = (purpose: string): string[] =>
    named(`${purpose} command`, true)
      .slice(0, 1)
      .map((name) => `\`${name}\``);
  const stack = Object.entries({
    Platforms: unique(facts.flatMap(({ language }) => language ?? [])),
    Libraries: byFrequency(named('dependencies').map((name) => name.replace(/ .*/, ''))),
    Packages: named('packages'),
    Build: commands('build'),
    Test: commands('test'),
    Lint: commands('lint'),
  }).flatMap(([label, names]) =>
    names.length > 0 ? [`- ${label}: ${names.slice(0, SHOWN_NAMES).join(', ')}`] : [],
  );
  const opening = clip(ownText.trim(), LONGEST_OWN_TEXT) || `# ${project}`;
  return stack.length > 0 ? `${opening}\n\n## Stack\n\n${stack.join('\n')}\n` : `${opening}\n`;
}
