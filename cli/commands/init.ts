import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { sep } from 'node:path';
import { type Command, Option } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { unique } from '../../domain/tally.js';
import type { Agent } from '../agents/agent.js';
import { AGENT_IDS, agentWithId } from '../agents/agents.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';
import { atTerminal } from '../connect.js';
import { isOptedOut } from '../hook/pause.js';
import { detectAgents } from '../init/detect.js';
import { type Edit, installing, type Target, uninstalling, userInstallOf } from '../init/install.js';
import { columns, invocation, report, warn } from '../output.js';

interface Options {
  agent?: string[];
  user?: boolean;
  allowTools?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

const agentOption = (usual: string): Option =>
  new Option('--agent <names...>', `the agents (default: ${usual})`).choices(AGENT_IDS);

export function addInitCommands(program: Command): void {
  program
    .command('init')
    .description('give your agents hooks, the MCP server and a learn-loop command, in this repository')
    .option('--user', 'in all your repositories, as a plugin')
    .addOption(agentOption('those found'))
    .option('--allow-tools', "let the agents call Lessonloop's own MCP tools without asking")
    .option('--no-allow-tools', 'do not, and do not offer to')
    .option('--dry-run', 'show what would change, and change nothing')
    .option('-y, --yes', 'also allow those tools, start the server, scan and import, without asking')
    .action(init);
  program
    .command('uninstall')
    .description('take out of this repository what init put in; memory stays')
    .option('--user', 'take out what init --user put in')
    .addOption(agentOption('all'))
    .option('--dry-run', 'show what would change, and change nothing')
    .action(uninstall);
  program
    .command('hook')
    .argument('<agent>', AGENT_IDS.join(', '))
    .option('--user', 'for a hook that was installed for the user')
    .option('--home <folder>', 'default: LESSONLOOP_HOME')
    .description("take one event of an agent's hooks from stdin; init sets this up")
    .action(async (agent: string, { home, user }: { home?: string; user?: boolean }) => {
      const { runHook } = await import('../hook/run.js');
      await runHook([agent, ...(user ? ['--user'] : []), ...(home ? ['--home', home] : [])]);
    });
}

const targetOf = ({ root }: Checkout, { user }: Options): Target => ({
  home: homeFolder(),
  root,
  reach: user ? 'user' : 'repository',
});

async function init(options: Options, command: Command): Promise<void> {
  const { user = false, dryRun = false, yes = false } = options;
  const checkout = checkoutAt('.');
  const { root, project } = checkout;
  const target = targetOf(checkout, options);
  if (!user && existsSync(homedir()) && root === realpathSync(homedir())) {
    throw new Error(
      "Here init would change your agents' settings for every folder. Run it in a repository, or add --user.",
    );
  }
  const agents = unique(options.agent?.map(agentWithId) ?? detectAgents(user ? undefined : root));
  if (agents.length === 0)
    throw new Error(`No agent was found. Name yours with --agent: ${AGENT_IDS.join(', ')}.`);

  const asking = agents.filter((agent) =>
    installing(target, [agent], true).edits.some(({ holds }) => holds.includes('permission')),
  );
  const asks = asking.length > 0 && !dryRun && atTerminal() && !command.optsWithGlobals().json;
  const allowsTools = options.allowTools ?? (yes || (asks && (await agreesToTools(asking))));
  const { edits: files, carryOut } = installing(target, agents, allowsTools);
  const failures = dryRun ? [] : carryOut();

  const heading = user ? 'In all your repositories, for' : `${root} is the project ${project}. For`;
  const ready = user ? agents.filter((agent) => userInstallOf(target.home, agent)?.everywhere) : agents;
  const steps = [
    ...ready.map(({ name, install }) => `In ${name}, ${install.approval[target.reach]}.`),
    ...(asking.length > 0 && !allowsTools
      ? [
          `${namesOf(asking)} will ask before each call of our MCP tools. \`${invocation()} init${user ? ' --user' : ''} --allow-tools\` allows them.`,
        ]
      : []),
    ...(user ? [`\`${invocation()} pause --here\` opts a repository out.`] : []),
  ];
  report(
    command,
    { root, project, user, agents: agents.map(({ id }) => id), dryRun, files, failures },
    () => {
      const changes = listChanges(files, dryRun);
      if (!changes && !user)
        return `${root} is already set up for ${namesOf(agents)}, as the project ${project}.`;
      return paragraphs(
        `${heading} ${namesOf(agents)}:`,
        changes || '  no file has to change',
        dryRun ? '' : steps.join('\n'),
      );
    },
  );
  for (const failure of failures) warn(`\n${failure}`);
  if (failures.length > 0) process.exitCode = 1;
  if (dryRun) return;
  const { offerModel } = await import('../init/model-offer.js');
  await offerModel(command, agents, yes);
  const { makeOffers } = await import('../init/offers.js');
  // With --user the command may have been given anywhere, and only a repository is worth a scan.
  const here = !user || (checkout.inRepository && !isOptedOut(target.home, checkout));
  await makeOffers(command, here ? checkout : undefined, yes);
}

async function agreesToTools(agents: Agent[]): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  const message = `Let ${namesOf(agents)} call Lessonloop's own MCP tools without asking? They search and save memory.`;
  return (await confirm({ message })) === true;
}

function uninstall(options: Options, command: Command): void {
  const { agent: ids = AGENT_IDS, user = false, dryRun = false } = options;
  const target = targetOf(checkoutAt('.'), options);
  const { home, root } = target;
  const agents = ids.map(agentWithId);
  const { edits: files, carryOut } = uninstalling(target, agents);
  if (!dryRun) carryOut();

  const staying = agents.flatMap((agent) => {
    const { everywhere = false, repositories = [] } = userInstallOf(home, agent) ?? {};
    if (user && repositories.length > 0)
      return `${agent.name} keeps its plugin, only for the worktrees of ${repositories.join(', ')}. Uninstall there to remove it.`;
    return !user && everywhere
      ? `${agent.name} is still set up for all your repositories: see \`uninstall --user\` and \`pause --here\`.`
      : [];
  });
  const nothing = `Lessonloop is not set up ${user ? 'for your user' : `in ${root}`}.`;
  report(
    command,
    { root, user, dryRun, files },
    () => paragraphs(listChanges(files, dryRun), staying.join('\n')) || nothing,
  );
}

const namesOf = (agents: Agent[]): string =>
  new Intl.ListFormat('en-GB').format(agents.map(({ name }) => name));

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');

function listChanges(files: Edit[], dryRun: boolean): string {
  const short = (path: string): string =>
    path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;
  const rows = files
    .filter(({ change }) => change !== 'none')
    .map(({ path, holds, change }) => [dryRun ? `  would ${change}` : `  ${change}d`, short(path), holds]);
  return rows.length > 0 ? columns(rows) : '';
}
