import type { EventBatch, EventReply } from '../../domain/contract/conversations.js';
import { mergeAdvice } from '../../domain/projects/project.js';
import { receiveEvents } from '../conversations/receive.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { currentProject } from '../store/project-aliases.js';
import type { Caller } from '../store/write.js';
import { isUsed } from './merge.js';

/** Of the other ids that a checkout has or had, those under which something is still stored apart from `id`. */
export async function unmergedProjects(
  { db: { queries } }: Pick<Deps, 'db'>,
  { org }: Caller,
  id: string,
  related: string[],
): Promise<string[]> {
  const apart = new Set<string>();
  for (const other of related) {
    const project = await currentProject(queries, org, other);
    if (project !== id && (await isUsed(queries, org, project))) apart.add(project);
  }
  return [...apart];
}

/** Takes hooks' events, and tells the person if their checkout's memory lies under another id. */
export async function receiveWithMergeAdvice(
  deps: StoreWith<'installation'>,
  caller: Caller,
  batch: EventBatch,
): Promise<EventReply> {
  const reply = await receiveEvents(deps, caller, batch);
  if (!batch.event?.relatedProjects) return reply;
  const { project, relatedProjects } = batch.event;
  const apart = await unmergedProjects(deps, caller, project, relatedProjects);
  const notices = [...apart.map((other) => mergeAdvice(other, project)), reply.answer.notice];
  return { ...reply, answer: { ...reply.answer, notice: notices.filter(Boolean).join('\n') } };
}
