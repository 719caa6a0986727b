import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { Command } from 'commander';
import type { Applied } from '../../domain/rules/procedure.js';
import { projectScope } from '../../domain/scopes.js';
import { checkoutAt } from '../checkout/identity.js';
import { connect } from '../connect.js';
import { columns, report, warn } from '../output.js';

interface ApplyOptions {
  scope?: string;
  project?: string;
  collection?: string;
  dryRun?: boolean;
}

export function addProcedureCommands(program: Command): void {
  const procedures = program.command('procedures').description('how-tos that agents expand on demand');
  procedures
    .command('list', { isDefault: true })
    .description('list their titles and descriptions')
    .option('--scope <scope>')
    .action(async ({ scope }: { scope?: string }, command: Command) => {
      const reply = await connect(command, 'whoever').listProcedures({ scope, limit: 1_000 });
      const blocks = reply.procedures.map(
        ({ id, scope, title, description }) => `${id}  ${scope}  ${title}\n  ${description}`,
      );
      report(command, reply, () => blocks.join('\n\n') || 'No procedures.');
    });
  procedures
    .command('show <id>')
    .description('print a procedure')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'whoever').expandMemory({ id }), ({ memory }) => memory.text);
    });
  procedures
    .command('apply <folder>')
    .description('make procedures match the SKILL.md files in a folder, which are only read')
    .option('-p, --project <id>', "the project that they are for (default: the folder's repository)")
    .option('--scope <scope>', 'default: that project, or org outside a repository')
    .option('--collection <name>', 'names the folder, where its place differs between machines')
    .option('--dry-run', 'show what would change')
    .action(apply);
}

async function apply(folder: string, options: ApplyOptions, command: Command): Promise<void> {
  const { readSkillFolder } = await import('../rules/skill-folder.js');
  const { skills, broken } = await readSkillFolder(folder);
  const checkout = checkoutAt(folder);
  const within = relative(checkout.root, realpathSync(folder)).replaceAll(sep, '/');
  const {
    project = checkout.inRepository ? checkout.project : undefined,
    scope = project ? projectScope(project) : 'org',
    collection = `${checkout.project}/${within}`,
    dryRun,
  } = options;

  const unreadable = broken.map(({ path }) => path);
  const reply = await connect(command, 'person').applyProcedures({
    scope,
    collection,
    skills,
    unreadable,
    dryRun,
  });
  report(command, reply, ({ results }) =>
    results.length > 0
      ? `In ${scope}${dryRun ? ', were this not a dry run' : ''}:\n${columns(results.map(rowOf))}`
      : `No SKILL.md was applied from ${folder}.`,
  );
  for (const { message } of broken) warn(message);
  if (broken.length > 0 || reply.results.some(({ result }) => result === 'refused')) process.exitCode = 1;
}

function rowOf({ result, id, name, path, reason }: Applied): string[] {
  return [result, id ?? '', name, path, reason ?? ''];
}
