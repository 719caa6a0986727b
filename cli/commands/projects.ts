import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { Project, ProjectMerge } from '../../domain/projects/project.js';
import { plural } from '../../domain/text/clip.js';
import { surroundingProject } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, invocation, listCounts, report } from '../output.js';
import { readTextFile } from '../rules/text-file.js';

export function addProjectCommands(program: Command): void {
  const projects = program
    .command('projects')
    .description('list and merge projects, and read their summaries and READMEs');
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
  projects
    .command('merge <from> [into]')
    .description("move everything of one project to another (default: this checkout's), for good")
    .action(
      async (from: string, into: string | undefined = surroundingProject(), _options, command: Command) => {
        if (!into) throw new Error('This folder is no checkout. Name the project to merge into.');
        report(command, await connect(command, 'person').mergeProject({ from, into }), describeMerge);
      },
    );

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

function describeMerge(merge: ProjectMerge): string {
  const { from, into, tasks, memories, duplicates, contested, forgotten, clashingRules } = merge;
  const count = (number: number): string => plural(number, 'memory', 'memories');
  const lines = [
    `Moved ${plural(tasks, 'task')} and ${count(memories)} from ${from} to ${into}. Both ids now lead there.`,
    duplicates > 0 && `Both projects had ${count(duplicates)}, now kept once.`,
    forgotten > 0 && `One project had forgotten ${count(forgotten)} of the other, now forgotten in both.`,
    contested > 0 && `The projects disagree on ${count(contested)}: see \`${invocation()} contradictions\`.`,
    ...clashingRules.map((pair) => `The rules ${pair.join(' and ')} clash. Retire one of them.`),
  ];
  return lines.filter(Boolean).join('\n');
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
