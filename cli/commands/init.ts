import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { type Command, Option } from 'commander';
import { messageOf } from '../../domain/errors.js';
import { unique } from '../../domain/tally.js';
import type { Agent } from '../agents/agent.js';
import { AGENT_IDS, agentWithId } from '../agents/agents.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';
import { homeFolder } from '../home.js';
import { noteBlankFiles, sparingBlankFiles } from '../init/blank-files.js';
import { detectAgents } from '../init/detect.js';
import { repositoryFiles } from '../init/file-kinds.js';
import { currentLauncher } from '../init/launcher.js';
import { apply, type Change, plan, type SettingsFile } from '../init/plan.js';
import { columns, report } from '../output.js';

interface Options {
  agent?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

const agentOption = (usual: string): Option =>
  new Option('--agent <names...>', `the agents (default: ${usual})`).choices(AGENT_IDS);

export function addInitCommands(program: Command): void {
  program
    .command('init')
    .description(
      "opt this repository in: add hooks, the MCP server and a learn-loop command to its agents' files",
    )
    .addOption(agentOption('those found'))
    .option('--dry-run', 'show what would change, and change nothing')
    .option('-y, --yes', 'also start the server, scan and import, without asking')
    .action(init);
  program
    .command('uninstall')
    .description('take out of this repository what init put in; memory stays')
    .addOption(agentOption('all'))
    .option('--dry-run', 'show what would change, and change nothing')
    .action(({ agent: ids = AGENT_IDS, dryRun = false }: Options, command: Command) => {
      const { root } = checkoutAt('.');
      const changes = planFor(root, ids.map(agentWithId), (file, text) => file.uninstall(text));
      const files = carryOut(root, sparingBlankFiles(homeFolder(), root, changes), dryRun);
      report(
        command,
        { root, dryRun, files },
        () => listChanges(files, dryRun) || `Lessonloop is not set up in ${root}.`,
      );
    });
  program
    .command('hook')
    .argument('<agent>', AGENT_IDS.join(', '))
    .option('--home <folder>', 'default: LESSONLOOP_HOME')
    .description("take one event of an agent's hooks from stdin; init sets this up")
    .action(async (agent: string, { home }: { home?: string }) => {
      const { runHook } = await import('../hook/run.js');
      await runHook(home ? [agent, '--home', home] : [agent]);
    });
}

async function init({ agent, dryRun = false, yes = false }: Options, command: Command): Promise<void> {
  const checkout = checkoutAt('.');
  const { root, project } = checkout;
  if (existsSync(homedir()) && root === realpathSync(homedir())) {
    throw new Error("Here init would change your agents' settings for every folder. Run it in a repository.");
  }
  const agents = unique(agent?.map(agentWithId) ?? detectAgents(root));
  if (agents.length === 0)
    throw new Error(`No agent was found. Name yours with --agent: ${AGENT_IDS.join(', ')}.`);

  const launcher = currentLauncher();
  const changes = planFor(root, agents, (file, text) => file.install(text, launcher));
  if (!dryRun) noteBlankFiles(homeFolder(), root, changes);
  const files = carryOut(root, changes, dryRun);
  report(command, { root, project, agents: agents.map(({ id }) => id), dryRun, files }, () =>
    describeInit(checkout, agents, files, dryRun),
  );
  if (dryRun) return;
  const { makeOffers } = await import('../init/offers.js');
  await makeOffers(command, checkout, yes);
}

type Edited = Pick<Change, 'path' | 'holds' | 'change'>;

function planFor(root: string, agents: Agent[], how: (file: SettingsFile, text: string) => string): Change[] {
  const files = agents.flatMap((agent) => repositoryFiles(agent));
  try {
    return plan(root, files, how);
  } catch (error) {
    throw new Error(`${messageOf(error)} Nothing was changed.`);
  }
}

function carryOut(root: string, changes: Change[], dryRun: boolean): Edited[] {
  if (!dryRun) apply(root, changes);
  return changes.map(({ path, holds, change }) => ({ path, holds, change }));
}

function listChanges(files: Edited[], dryRun: boolean): string {
  const rows = files
    .filter(({ change }) => change !== 'none')
    .map(({ path, holds, change }) => [dryRun ? `  would ${change}` : `  ${change}d`, path, holds]);
  return rows.length > 0 ? columns(rows) : '';
}

function describeInit(
  { root, project }: Checkout,
  agents: Agent[],
  files: Edited[],
  dryRun: boolean,
): string {
  const names = new Intl.ListFormat('en-GB').format(agents.map((agent) => agent.name));
  const changes = listChanges(files, dryRun);
  if (!changes) return `${root} is already set up for ${names}, as the project ${project}.`;
  const approvals = agents.map((agent) => `In ${agent.name}, ${agent.install.approval.repository}.`);
  return [
    `${root} is the project ${project}. For ${names}:`,
    changes,
    ...(dryRun ? [] : [approvals.join('\n')]),
  ].join('\n\n');
}
