import type { Command } from 'commander';
import { keyOf, textOf } from '../../domain/scan/finding.js';
import { currentCheckout, projectOption } from '../checkout/project-option.js';
import { workingTreeOf } from '../checkout/working-tree.js';
import { connect } from '../connect.js';
import { report, warn } from '../output.js';

export function addScanCommand(program: Command): void {
  program
    .command('scan')
    .description("record this checkout's packages, commands and files that change together")
    .addOption(projectOption())
    .option('--dry-run', 'print the facts and record nothing; needs no server')
    .action(async ({ project, dryRun }: { project: string; dryRun?: boolean }, command: Command) => {
      const problems = await (dryRun ? preview : scan)(command, project);
      if (problems > 0) process.exitCode = 1;
    });
}

// The manifests' parsers are loaded on use, so that other commands start without them.
async function scan(command: Command, project: string): Promise<number> {
  const { describeScan, scanCheckout } = await import('../scan/scan.js');
  const scanned = await scanCheckout(connect(command, 'whoever'), currentCheckout(project));
  report(command, scanned, ({ facts, retired }) => {
    const fresh = facts.filter(({ result }) => ['created', 'replaced', 'contested'].includes(result));
    return [
      ...fresh.map(({ text }) => text),
      ...retired.map((key) => `Retired: ${key}`),
      describeScan(scanned),
    ].join('\n');
  });
  return scanned.problems.length;
}

async function preview(command: Command, project: string): Promise<number> {
  const { findingsIn } = await import('../scan/findings.js');
  const checkout = currentCheckout(project);
  const { findings, problems } = await findingsIn(checkout, await workingTreeOf(checkout));
  const facts = findings.map((finding) => ({
    key: keyOf(finding),
    text: textOf(finding),
    citations: finding.citations,
  }));
  report(command, { project, facts, problems }, () =>
    [`Project ${project}`, ...facts.map(({ text }) => text)].join('\n'),
  );
  for (const { path, reason } of problems) warn(`Could not read ${path}: ${reason}.`);
  return problems.length;
}
