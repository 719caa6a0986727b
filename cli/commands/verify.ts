import type { Command } from 'commander';
import type { Check, VerificationResult } from '../../domain/contract/scans.js';
import { Correction } from '../../domain/memory/memory.js';
import { Duration, parseInput } from '../../domain/parse.js';
import { tally } from '../../domain/tally.js';
import { clip } from '../../domain/text/clip.js';
import { wholeNumber } from '../arguments.js';
import { citationFor, currentCheckout, projectOption } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, invocation, listCounts, report, warn } from '../output.js';
import { type VerifyReport, verifyCheckout } from '../verify/verify.js';

export function addVerifyCommands(program: Command): void {
  program
    .command('verify')
    .description("recheck the project's citations and run its approved checks; exits 1 if a check fails")
    .addOption(projectOption())
    .option('--no-checks', 'run no command')
    .option('--timeout <duration>', 'for each check', '10m')
    .action(async (options: { project: string; checks: boolean; timeout: string }, command: Command) => {
      const verified = await verifyCheckout(connect(command, 'operator'), currentCheckout(options.project), {
        checks: options.checks,
        timeoutMs: parseInput(Duration, options.timeout, ['--timeout']),
        announce: warn,
      });
      report(command, verified, describe);
      if (verified.checks.some(({ state }) => state === 'failed' || state === 'timed out'))
        process.exitCode = 1;
    });
  program
    .command('cite <id> <references...>')
    .description('add citations to a memory: file:line, file:from-to, an issue or a commit')
    .action(async (id: string, references: string[], _options, command: Command) => {
      const client = connect(command, 'whoever');
      const { citations: earlier, revision } = (await client.expandMemory({ id })).memory;
      const { citations: added = [] } = parseInput(Correction, { citations: references.map(citationFor) });
      const citations = [...earlier.filter(({ ref }) => !added.some((each) => each.ref === ref)), ...added];
      const reply = await client.correctMemory({ id, citations, ifRevision: revision, reason: 'Cited' });
      report(
        command,
        reply,
        ({ memory }) => `${id} cites ${memory.citations.map(({ ref }) => ref).join(', ')}.`,
      );
    });
  addCheckCommands(
    program.command('checks').description("list, approve and remove the checks of a project's policies"),
  );
}

function addCheckCommands(checks: Command): void {
  checks
    .command('list', { isDefault: true })
    .description('show each check and its last result')
    .addOption(projectOption())
    .action(async ({ project }: { project: string }, command: Command) => {
      report(command, await connect(command, 'agent').listChecks({ id: project }), (reply) =>
        table(reply.checks),
      );
    });
  checks
    .command('approve <id> <command>')
    .description(
      "approve a shell command as a memory's check, which `verify` then runs in everyone's checkout",
    )
    .option(
      '--if-revision <number>',
      'only if the memory is still at the revision that you read',
      wholeNumber,
    )
    .action(async (id: string, run: string, options: { ifRevision?: number }, command: Command) => {
      const reply = await connect(command, 'person').approveCheck({ id, command: run, ...options });
      report(
        command,
        reply,
        ({ memory }) =>
          `Approved for: ${memory.text}\nIt is enforced once \`${invocation()} verify\` passes on the default branch.`,
      );
    });
  checks
    .command('remove <id>')
    .description("remove a memory's check")
    .action(async (id: string, _options, command: Command) => {
      const reply = await connect(command, 'person').removeCheck({ id });
      report(command, reply, ({ memory }) => `Removed the check. ${id} is ${memory.status}.`);
    });
}

function table(checks: Check[]): string {
  const rows = checks.map(({ memoryId, title, command, current, lastResult }) => [
    memoryId,
    clip(title, 50),
    command,
    current ? (lastResult ?? 'not run yet') : 'outdated',
  ]);
  return rows.length > 0 ? columns([['Memory', 'Policy', 'Check', 'Last result'], ...rows]) : 'No checks.';
}

const RESULT_WORDS: Record<VerificationResult['result'], string> = {
  superseded: 'now superseded',
  restored: 'restored',
  updated: 'citation updated',
  enforced: 'now enforced',
  'no-longer-enforced': 'no longer enforced',
  'needs-reviewer': "left for a reviewer's run",
  unchanged: '',
};

function describe({ project, onDefaultBranch, citations, checks }: VerifyReport): string {
  const notable = citations.filter(
    ({ state, result }) => result !== 'unchanged' || !['valid', 'unchecked'].includes(state),
  );
  const rows = [...notable, ...checks].map(({ memoryId, state, title, result }) => [
    memoryId,
    state,
    clip(title, 60),
    RESULT_WORDS[result],
  ]);
  const counts = (lines: { state: string }[]): string =>
    listCounts(
      Object.fromEntries(tally(lines, ({ state }) => state).map((group) => [group[0].state, group.length])),
    );
  return [
    rows.length > 0 && columns(rows),
    `Cited memories of ${project}: ${counts(citations)}. Checks: ${counts(checks)}.`,
    checks.some(({ state }) => state === 'outdated') &&
      "An outdated check's policy was reworded. It runs once a reviewer approves it again.",
    !onDefaultBranch && 'This is not a whole checkout of the default branch, so nothing was recorded.',
  ]
    .filter(Boolean)
    .join('\n');
}
