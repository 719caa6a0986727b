import { readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { isShellTool } from '../../domain/actions/tools.js';
import { MINUTE } from '../../domain/time.js';
import type { AgentEvent } from '../agents/agent.js';
import type { Place } from './events.js';

/** Writing the file takes a hook's time, so within a minute the first event stands for the rest. */
const toMinute = (time: string): number => Math.floor(Date.parse(time) / MINUTE);

/** Notes for `doctor` that an agent's hooks run, and whether its commands' results can be read. */
export function noteHeard(home: string, agentId: string, { at, project }: Place, event?: AgentEvent): void {
  const all = readHomeFile(home, 'heard.json');
  const last = all[agentId];
  const unread = unreadAfter(event, last?.unread ?? 0);
  const isNews = last?.project !== project || last.unread !== unread || toMinute(last.at) !== toMinute(at);
  if (!isNews) return;
  try {
    writeHomeFile(home, 'heard.json', { ...all, [agentId]: { at, project, unread } });
  } catch {
    // A home that cannot be written, as in a sandbox, must not cost the agent its answer.
  }
}

/** A command that was stopped, or goes on, has no output either, and does not count. */
function unreadAfter(event: AgentEvent | undefined, before: number): number {
  if (event?.type === 'action' && isShellTool(event.call.tool ?? '')) {
    return event.result.ok === null ? before + Number(event.result.output !== undefined) : 0;
  }
  const late = event && 'results' in event ? [...(event.results?.values() ?? [])] : [];
  return late.some(({ exitCode }) => exitCode !== undefined) ? 0 : before;
}
