import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { startProgress } from '../../adapters/progress.js';
import { type Finding, FindingKind } from '../../domain/logs/finding.js';
import type { Counts } from '../../domain/playbooks.js';
import { addCounts } from '../../domain/tally.js';
import { plural } from '../../domain/text/clip.js';
import { escapeControls } from '../../domain/text/inert.js';
import { connect } from '../connect.js';
import { sizeOf } from '../import/files.js';
import { findPatterns, patternsAsJson } from '../logs/patterns.js';
import { readRecords } from '../logs/records.js';
import { sendLogs, sourceOf } from '../logs/send.js';
import { invocation, print, report } from '../output.js';
import { trigger } from './playbooks.js';

export function addLogCommands(program: Command): void {
  const logs = program.command('logs').description('import logs, group them and read what analysis found');
  logs
    .command('import <files...>')
    .description('import plain, JSON Lines or logfmt files, also gzipped; `-` is stdin')
    .option('--source <name>', "the source that they belong to (default: each file's name)")
    .action(importFiles);
  logs
    .command('patterns <file>')
    .description("group a file's lines into templates; needs no server")
    .action(printPatterns);
  logs
    .command('analyse')
    .alias('analyze')
    .description('run the log-analysis playbook now')
    .action((_options, command: Command) => trigger(command, 'log-analysis', true));
  logs
    .command('findings')
    .description('list current and ended findings with their numbers')
    .addOption(new Option('--status <status>', 'only these').choices(['current', 'ended']))
    .addOption(new Option('--kind <kind>', 'only this kind').choices(FindingKind.options))
    .option('--source <name>', 'only from this source')
    .action(printFindings);
}

async function importFiles(
  files: string[],
  { source }: { source?: string },
  command: Command,
): Promise<void> {
  const client = connect(command, 'agent');
  const sizes = await Promise.all(files.map(sizeOf));
  const progress = startProgress(
    'Importing',
    sizes.reduce((sum, size) => sum + size, 0),
  );
  let summary: Counts = { accepted: 0, duplicates: 0 };
  try {
    for (const file of files) {
      const records = readRecords(file, progress.advance);
      summary = addCounts(summary, await sendLogs(client, source ?? sourceOf(file), records));
    }
  } finally {
    progress.stop();
  }
  report(command, summary, ({ accepted = 0, duplicates = 0, setAside = 0 }) =>
    [
      `Imported ${plural(accepted, 'record')}.`,
      duplicates > 0 && `${plural(duplicates, 'was', 'were')} already there.`,
      setAside > 0 &&
        `${plural(setAside, 'was', 'were')} set aside: \`${invocation()} status\` has the cause.`,
      accepted > 0 && `\`${invocation()} logs analyse\` looks for anomalies now.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
}

async function printPatterns(file: string, _options: object, command: Command): Promise<void> {
  const json = Boolean(command.optsWithGlobals().json);
  const patterns = await findPatterns(file, json);
  if (json) {
    for (const piece of patternsAsJson(patterns))
      if (!process.stdout.write(escapeControls(piece))) await once(process.stdout, 'drain');
    return;
  }
  const width = patterns[0]?.count.toLocaleString('en').length ?? 0;
  for (const { count, template } of patterns)
    print(`${count.toLocaleString('en').padStart(width)}  ${template}`);
  if (patterns.length === 0) print(`${file} has no lines.`);
}

async function printFindings(
  filter: Partial<Pick<Finding, 'status' | 'kind' | 'source'>>,
  command: Command,
): Promise<void> {
  const client = connect(command, 'operator');
  const findings: Finding[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listFindings({ ...filter, cursor });
    findings.push(...page.findings);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  report(command, { findings }, () => findings.map(describeFinding).join('\n\n') || 'There are no findings.');
}

function describeFinding({ status, kind, memoryId, text }: Finding): string {
  return `${status}  ${kind}  ${memoryId}\n${text}`;
}
