import {
  type McpServer,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  ResourceTemplate,
} from '@modelcontextprotocol/server';
import { messageOf } from '../../domain/errors.js';
import { learningsPath } from '../../domain/rules/learnings-file.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { knownTask, type Session } from './session.js';
import { codeOf } from './tool.js';

const mimeType = 'text/markdown';
/** Older journals are still read by their task's id. */
const LISTED_JOURNALS = 20;

export function addResources(server: McpServer, session: Session): void {
  server.registerResource(
    'learnings',
    new ResourceTemplate('lessonloop://learnings/{step}.md', {
      list: async () => ({ resources: await listLearnings(session) }),
    }),
    { description: `The approved rules of a step. Those of "${GLOBAL_STEP}" apply to all work`, mimeType },
    (uri, { step }) =>
      markdown(uri, () => session.api().getLearnings({ step: decoded(step), project: session.project })),
  );
  server.registerResource(
    'journal',
    new ResourceTemplate('lessonloop://tasks/{id}/journal.md', {
      list: async () => ({ resources: await listJournals(session) }),
    }),
    { description: "A task's attempts with their results and lessons, and any guidance", mimeType },
    (uri, { id }) => markdown(uri, () => session.api().getJournal({ id: decoded(id) })),
  );
}

const decoded = (part: unknown): string => decodeURIComponent(String(part));

async function markdown(uri: URL, read: () => Promise<string>): Promise<ReadResourceResult> {
  try {
    return { contents: [{ uri: uri.href, mimeType, text: await read() }] };
  } catch (error) {
    throw codeOf(error) === 'NOT_FOUND' ? new ResourceNotFoundError(uri.href, messageOf(error)) : error;
  }
}

async function listLearnings(session: Session): Promise<Resource[]> {
  const { steps } = await session.api().listSteps();
  return steps.map(({ name: step }) => ({
    uri: `lessonloop://learnings/${encodeURIComponent(step)}.md`,
    name: learningsPath(step),
  }));
}

/** Other tasks' journals hold lessons, so a task that is held out is shown its own alone. */
async function listJournals(session: Session): Promise<Resource[]> {
  const id = await knownTask(session, undefined);
  const own = id ? (await session.api().getTask({ id })).task : undefined;
  const { tasks } = own?.heldOut
    ? { tasks: [own] }
    : await session.api().listTasks({ project: session.project, limit: LISTED_JOURNALS });
  return tasks.map(({ id, title }) => ({
    uri: `lessonloop://tasks/${encodeURIComponent(id)}/journal.md`,
    name: `Journal: ${title}`,
  }));
}
