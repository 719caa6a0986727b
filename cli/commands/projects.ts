import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { Project } from '../../domain/projects/project.js';
import { connect } from '../connect.js';
import { columns, listCounts, report } from '../output.js';
import { readTextFile } from '../rules/text-file.js';

export function addProjectCommands(program: Command): void {
  const projects = program
    .command('projects')
    .description('list projects, and read their summaries and READMEs');
  projects
    .command('list', { isDefault: true })
    .description("show each project's tasks, memories and cost")
    .action(async (_options, command: Command) => {
      const all = await allProjects(connect(command, 'operator'));
      report(command, { projects: all }, () => (all.length > 0 ? table(all) : 'There are no projects yet.'));
    });
  projects
    .command('show <id>')
    .description("show a project with the orchestrator's summary")
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'operator').getProject({ id }), ({ project }) => {
        const none = project.readme ? 'It has no summary.' : 'It has no README, and so no summary.';
        return `${table([project])}\n\n${project.summary?.text ?? none}`;
      });
    });
  projects
    .command('readme <id>')
    .description("print a project's README")
    .option('--from <file>', 'replace it with this file first')
    .action(async (id: string, { from }: { from?: string }, command: Command) => {
      const client = connect(command, 'whoever');
      const readme = from
        ? await client.putReadme({ id, text: await readTextFile(from) })
        : await client.getReadme({ id });
      report(command, readme, ({ text, revision }) =>
        from ? `The README is at revision ${revision}.` : text.trimEnd(),
      );
    });

  program
    .command('advice [title]')
    .description('show which agent types, times and orders work better, or those for one task')
    .action(async (title: string | undefined, _options, command: Command) => {
      report(
        command,
        await connect(command, 'operator').getAdvice({ title }),
        ({ advice }) => advice.map(({ text }) => text).join('\n') || 'The tasks so far bear out no advice.',
      );
    });
}

async function allProjects(client: Client, cursor?: string): Promise<Project[]> {
  const { projects, nextCursor } = await client.listProjects({ cursor });
  return nextCursor ? [...projects, ...(await allProjects(client, nextCursor))] : projects;
}

function table(projects: Project[]): string {
  const rows = projects.map(({ id, tasks, memories, costUsd, readme }) => [
    id,
    listCounts(tasks),
    memories,
    `$${costUsd.toFixed(2)}`,
    readme?.updatedAt.slice(0, 10) ?? 'none',
  ]);
  return columns([['Project', 'Tasks', 'Memories', 'Cost', 'README'], ...rows]);
}
