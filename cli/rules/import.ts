import { dirname, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import type { z } from 'zod';
import type { ImportedRule, ProposalResults } from '../../domain/contract/rules.js';
import { limitsOf } from '../../domain/rules/learnings-file.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { batches, tally } from '../../domain/tally.js';
import { plural } from '../../domain/text/clip.js';
import { checkoutAt } from '../checkout/identity.js';
import { connect } from '../connect.js';
import { invocation, listCounts, report, warn } from '../output.js';
import { readTextFile } from './text-file.js';

type Imported = z.infer<typeof ImportedRule>;
type Result = ProposalResults['results'][number];

interface ImportOptions {
  step: string;
  project?: string;
  everywhere?: boolean;
  dryRun?: boolean;
}

/** Each request is one transaction, which should be short. */
const BATCH = 50;

export function addRulesImport(rules: Command): void {
  rules
    .command('import <files...>')
    .description('propose the rules in AGENTS.md, CLAUDE.md or .mdc files, which are only read')
    .option('--step <name>', 'the step to propose them for', GLOBAL_STEP)
    .option('-p, --project <id>', "limit them to this project (default: the file's repository)")
    .option('--everywhere', 'limit them to no project')
    .option('--dry-run', 'show what would be proposed')
    .action(async (files: string[], options: ImportOptions, command: Command) => {
      const found: Imported[] = [];
      for (const file of files) found.push(...(await rulesIn(file, options)));
      if (options.dryRun) return report(command, { rules: found }, () => describeFound(found));

      const client = connect(command, 'whoever');
      const results: Result[] = [];
      for (const rules of batches(found, BATCH))
        results.push(...(await client.importRules({ rules })).results);
      if (results.some((result) => stateOf(result) === 'refused')) process.exitCode = 1;
      report(command, { results }, () => describeResults(found, results));
    });
}

async function rulesIn(file: string, { step, everywhere, ...options }: ImportOptions): Promise<Imported[]> {
  const { readRuleFile } = await import('../../domain/rules/rule-file.js');
  const { rules, tooLong, includes, paths: globs } = readRuleFile(await readTextFile(file));
  for (const { line } of tooLong) warn(`${file}:${line}: too long for a rule. It may make a procedure.`);
  for (const path of includes) warn(`${file} takes in ${path}. Name that file too, to import it.`);

  const checkout = checkoutAt(dirname(resolve(file)));
  const name = relative(checkout.root, resolve(file)).replaceAll(sep, '/');
  const project = options.project ?? (checkout.inRepository && !everywhere ? checkout.project : undefined);
  // A file in a subfolder speaks for that folder, unless it is a tool's own, such as .cursor/rules.
  const folder = name.startsWith('..') ? '' : name.replace(/(?:^|\/)(?:\..*|[^/]*)$/, '');
  const paths = globs.length > 0 || !project || folder === '' ? globs : [`${folder}/**`];
  return rules.map(({ text, line }) => ({ step, text, project, paths, at: `${name}:${line}` }));
}

function describeFound(found: Imported[], noteOn: (i: number) => string = () => ''): string {
  let limits = '';
  const lines = found.flatMap(({ at, text, project = null, paths = [] }, i) => {
    const before = limits;
    limits = limitsOf({ project, paths }).trim();
    return [...(limits === before ? [] : [limits || 'Everywhere:']), `${at}  ${noteOn(i)}${text}`];
  });
  return lines.join('\n') || 'No instructions were found.';
}

function stateOf(result: Result): string {
  if ('error' in result) return result.error.code === 'FORGOTTEN' ? 'forgotten' : 'refused';
  return result.proposal.held ? 'held' : result.proposal.status;
}

function describeResults(found: Imported[], results: Result[]): string {
  const notes = results.map((result) => {
    if ('error' in result) return `[${result.error.message}] `;
    return stateOf(result) === 'pending' ? '' : `[${stateOf(result)}] `;
  });
  const listing = describeFound(found, (i) => notes[i] ?? '');
  if (found.length === 0) return listing;
  const distinct = new Map(results.map((result, i) => ['error' in result ? i : result.proposal.id, result]));
  const states = tally(distinct.values(), stateOf).map((same) => [stateOf(same[0]), same.length]);
  const counts = { ...Object.fromEntries(states), repeated: results.length - distinct.size };
  const next = counts.pending ? ` Decide them with \`${invocation()} review\`.` : '';
  return `${listing}\n\n${plural(found.length, 'instruction')}: ${listCounts(counts)}.${next}`;
}
