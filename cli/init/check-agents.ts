// For each agent: whether it is set up, when it was last heard, and what stands in the way.

import { readHomeFile } from '../../adapters/home.js';
import { messageOf } from '../../domain/errors.js';
import type { Agent, Installed, Reach } from '../agents/agent.js';
import { AGENTS } from '../agents/agents.js';
import { type Checkout, mainCheckoutOf } from '../checkout/identity.js';
import { currentLauncher, isStartScriptCurrent, startScriptIn } from '../launcher.js';
import { detectAgents, isHooked } from './detect.js';
import { broken, type Finding, note, ok, run } from './finding.js';
import { installing, userInstallOf } from './install.js';

/** One command with no result may be chance. */
const MOST_UNREAD = 2;

export async function checkAgents(home: string, { root }: Checkout): Promise<Finding[]> {
  const main = mainCheckoutOf(root);
  const found = detectAgents(root);
  const all = AGENTS.map((agent) => ({
    agent,
    installed: { root, main, reaches: reachesOf(home, agent, root, main) },
  }));
  if (all.every(({ installed }) => installed.reaches.length === 0))
    return [
      broken('Hooks', `none in ${root}`, `${run('init')} With --user it sets up all your repositories.`),
    ];

  const findings = all.map(async ({ agent, installed }) => {
    if (installed.reaches.length > 0) return checkAgent(home, agent, installed);
    return found.includes(agent)
      ? [note(agent.name, 'is here, and not set up', run(`init --agent ${agent.id}`))]
      : [];
  });
  return (await Promise.all(findings)).flat();
}

/** What the main checkout has serves a worktree only for an agent whose module sees to that. */
function reachesOf(home: string, agent: Agent, root: string, main: string): Reach[] {
  const { beside, worktreesNeedUser } = agent.install;
  const inRepository =
    isHooked(agent, root) || (Boolean(beside || worktreesNeedUser) && isHooked(agent, main));
  return [
    ...(inRepository ? (['repository'] as const) : []),
    ...(userInstallOf(home, agent)?.everywhere ? (['user'] as const) : []),
  ];
}

async function checkAgent(home: string, agent: Agent, installed: Installed): Promise<Finding[]> {
  const { id, name, install } = agent;
  const heard = readHomeFile(home, 'heard.json')[id];
  const obstacles = [
    ...installed.reaches.flatMap((reach) => checkFiles(home, agent, installed, reach)),
    ...((await agent.obstacles?.(installed)) ?? []).map(({ message, mend }) => broken(name, message, mend)),
  ];
  if (heard && heard.unread > MOST_UNREAD) {
    const message = `gave no readable result for its last ${heard.unread} commands, so nothing is learned from them`;
    obstacles.push(
      broken(name, message, `Let ${name} keep its transcripts. If it does, upgrade Lessonloop.`),
    );
  }

  const reach = installed.reaches.includes('user') ? 'user' : 'repository';
  const where = `set up for ${reach === 'user' ? 'all your repositories' : 'this repository'}`;
  const arrival = heard
    ? `its last event arrived at ${heard.at}, from ${heard.project}`
    : 'no event has arrived yet';
  if (obstacles.some(({ state }) => state === 'broken'))
    return [{ part: name, state: 'note', message: arrival }, ...obstacles];
  const summary = `${where}; ${arrival}`;
  return [
    heard ? ok(name, summary) : note(name, summary, `In ${name}, ${install.approval[reach]}.`),
    ...obstacles,
  ];
}

/** What `init` would change is what is missing. */
function checkFiles(home: string, agent: Agent, { root, main }: Installed, reach: Reach): Finding[] {
  const init = `init${reach === 'user' ? ' --user' : ''} --agent ${agent.id}`;
  const checkout = isHooked(agent, root) ? root : main;
  const mend = (words: string): string =>
    reach === 'repository' && checkout !== root ? `${run(words)} Do so in ${checkout}.` : run(words);
  try {
    const edits = installing({ home, root: checkout, reach }, [agent], true).edits.filter(
      ({ change }) => change !== 'none',
    );
    const stale = edits.filter(({ holds }) => holds !== 'permission').map(({ path }) => path);
    if (currentLauncher().command === startScriptIn(home) && !isStartScriptCurrent(home))
      stale.push(startScriptIn(home));
    if (stale.length > 0)
      return [broken(agent.name, `missing or out of date: ${stale.join(', ')}`, mend(init))];
    return edits.length > 0
      ? [
          note(
            agent.name,
            'asks before each call of our MCP tools, and refuses where no one can be asked',
            mend(`${init} --allow-tools`),
          ),
        ]
      : [];
  } catch (error) {
    return [broken(agent.name, messageOf(error), 'Correct the file: the agent cannot read it either.')];
  }
}
