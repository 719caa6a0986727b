import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { withRemote } from '../../adapters/git/remote.js';
import type { Pull, SharedRepository } from '../../domain/contract/sharing.js';
import { type Entry, subjectName } from '../../domain/sharing/entry.js';
import { changesFor, isSharedFile } from '../../domain/sharing/repository.js';
import { head } from '../../domain/text/clip.js';
import { repeated } from '../arguments.js';
import { projectOption } from '../checkout/project-option.js';
import { atTerminal, connect } from '../connect.js';
import { columns, invocation, listCounts, report } from '../output.js';

interface ExportOptions {
  subject: string;
  memory?: string;
  project: string;
  hot?: boolean;
  dryRun?: boolean;
}

interface Exported {
  subject: string;
  result: 'dry-run' | 'pushed' | 'already-pushed' | 'already-shared';
  /** The branch that the pull request is to be merged into. */
  base: string;
  branch?: string;
  diff: string;
}

export function addShareCommands(program: Command): void {
  const share = program.command('share').description("share lessons through the team's git repository");
  share
    .command('status', { isDefault: true })
    .description('show the shared repository and its last pull')
    .action(async (_options, command: Command) => {
      report(command, await connect(command, 'agent').getSharedRepository(), describeRepository);
    });
  share
    .command('connect <url>')
    .description('name the shared repository')
    .option('--domain <name>', 'pull only this domain; may be repeated', repeated)
    .option('--org <name>', 'for another organisation')
    .action(
      async (
        address: string,
        { domain: domains, org }: { domain?: string[]; org?: string },
        command: Command,
      ) => {
        const url = existsSync(address) ? resolve(address) : address;
        report(
          command,
          await connect(command, 'person').connectSharedRepository({ url, domains, org }),
          describeRepository,
        );
      },
    );
  share
    .command('disconnect')
    .description('stop pulling; what was pulled stays')
    .action(async (_options, command: Command) => {
      report(command, await connect(command, 'person').disconnectSharedRepository(), () => 'Disconnected.');
    });
  share
    .command('export')
    .description('push a proven, cited memory as a branch, to be reviewed as a pull request')
    .requiredOption('--subject <domain:key>', 'its name in the shared repository')
    .option('--memory <id>', 'default: the memory with that domain and key')
    .addOption(projectOption())
    .option('--hot', 'also list it in hot-index.md')
    .option('--dry-run', 'show the diff, and push nothing')
    .action(async (options: ExportOptions, command: Command) => {
      const { subject, memory: memoryId, project } = options;
      const { entry, url } = await connect(command, 'whoever').prepareExport({ subject, memoryId, project });
      report(command, await propose(url, entry, options), describeExport);
    });
  share
    .command('pull')
    .description('bring merged entries into the org scope, and retire those removed')
    .option('--domain <name>', 'only this domain; may be repeated', repeated)
    .action(async ({ domain: domains }: { domain?: string[] }, command: Command) => {
      const reply = await connect(command, 'operator').pullShared({ domains });
      report(command, reply, describePull);
      if (reply.pull.problems.length > 0) process.exitCode = 1;
    });
}

function propose(url: string, entry: Entry, { hot = false, dryRun }: ExportOptions): Promise<Exported> {
  return withRemote({ url, attending: atTerminal() }, async (remote) => {
    // A host makes the first branch that it is sent the default, which would skip the review.
    if (!remote)
      throw new Error(`${url} has no commits. Give its main branch a first one, such as a README.`);
    const changes = changesFor(await remote.read(isSharedFile), entry, hot);
    const { diff, push } = await remote.draft(changes);
    const exported = { subject: subjectName(entry), base: remote.branch, diff };
    if (changes.size === 0) return { ...exported, result: 'already-shared' };
    if (dryRun) return { ...exported, result: 'dry-run' };
    const prefix = `lessonloop/${head(`${entry.domain}-${entry.key}`.replaceAll('.', '-'), 60)}`;
    const { branch, existed } = await push(prefix, `Share ${exported.subject}\n`);
    return { ...exported, branch, result: existed ? 'already-pushed' : 'pushed' };
  });
}

function describeExport({ subject, result, base, branch, diff }: Exported): string {
  return {
    'dry-run': diff,
    pushed: `${diff}\n\nPushed ${branch}. Open a pull request from it into ${base}.`,
    'already-pushed': `This already waits for review on ${branch}.`,
    'already-shared': `${base} already holds ${subject} in these words.`,
  }[result];
}

function describeRepository({ repository }: { repository: SharedRepository | null }): string {
  if (!repository)
    return `No shared repository is connected. Name one with \`${invocation()} share connect URL\`.`;
  const { url, domains, commit, pulledAt } = repository;
  return columns([
    ['Repository', url],
    ['Domains', domains.join(', ') || 'all'],
    ['Last pull', pulledAt ? `${pulledAt}, at ${commit?.slice(0, 12) ?? 'no commit'}` : 'none'],
  ]);
}

function describePull({ pull: { commit, counts, problems } }: { pull: Pull }): string {
  if (!commit) return 'The shared repository has no commits yet.';
  const unread = problems.map(({ file, line, reason }) => `Skipped ${file}:${line}: ${reason}.`);
  return [`Pulled ${commit.slice(0, 12)}. Entries: ${listCounts(counts)}.`, ...unread].join('\n');
}
