import { mayUseScope } from '../../domain/access.js';
import { type Paging, pageOf } from '../../domain/contract/paging.js';
import { notFound } from '../../domain/errors.js';
import type { Project } from '../../domain/projects/project.js';
import { projectScope } from '../../domain/scopes.js';
import { addCounts } from '../../domain/tally.js';
import { summaryKey } from '../../domain/vault/layout.js';
import { LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import type { Caller } from '../store/write.js';

/** A project exists from its first task, memory or README. */
export async function listProjects(
  deps: Pick<Deps, 'db'>,
  caller: Caller,
  { cursor = '', limit }: Paging,
): Promise<{ projects: Project[]; nextCursor: string | null }> {
  const { org } = caller;
  const found = await deps.db.queries.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT project AS id FROM "Readme" WHERE org = ${org}
      UNION SELECT DISTINCT project FROM "Task" WHERE org = ${org}
      UNION SELECT substr(scope, length('project:') + 1) FROM (
        SELECT DISTINCT scope FROM "Memory" WHERE org = ${org} AND scope LIKE 'project:%') scopes
    ) projects WHERE id > ${cursor} ORDER BY id LIMIT ${limit + 1}`;
  const { rows, nextCursor } = pageOf(found, limit, ({ id }) => id);
  return {
    projects: await projectViews(
      deps,
      caller,
      rows.map(({ id }) => id),
    ),
    nextCursor,
  };
}

export async function readProject(deps: Pick<Deps, 'db'>, caller: Caller, id: string): Promise<Project> {
  const [project] = await projectViews(deps, caller, [id]);
  const used =
    project?.readme ??
    project?.lastActivityAt ??
    (await deps.db.queries.memory.findFirst({ where: { org: caller.org, scope: projectScope(id) } }));
  if (!project || !used) throw notFound('project', id);
  return project;
}

async function projectViews(
  { db: { queries } }: Pick<Deps, 'db'>,
  caller: Caller,
  ids: string[],
): Promise<Project[]> {
  const { org } = caller;
  const where = { org, project: { in: ids } };
  const readmes = await queries.readme.findMany({
    where,
    select: { project: true, revision: true, updatedAt: true },
  });
  const tasks = await queries.task.groupBy({
    by: ['project', 'status', 'outcome'],
    where,
    _count: true,
    _sum: { costUsd: true },
    _max: { lastActivityAt: true },
  });
  const memories = await queries.memory.groupBy({
    by: ['scope'],
    where: { org, scope: { in: ids.map(projectScope) }, ...LIVE },
    _count: true,
  });
  const summaries = mayUseScope(caller, 'orchestrator')
    ? await queries.memory.findMany({
        where: { org, scope: 'orchestrator', key: { in: ids.map(summaryKey) }, ...LIVE },
      })
    : [];

  return ids.map((id) => {
    const readme = readmes.find(({ project }) => project === id);
    const summary = summaries.find(({ key }) => key === summaryKey(id));
    const own = tasks.filter(({ project }) => project === id);
    const times = own.flatMap(({ _max }) => _max.lastActivityAt?.toISOString() ?? []);
    return {
      id,
      summary: summary
        ? { id: summary.id, text: summary.text, updatedAt: summary.updatedAt.toISOString() }
        : null,
      readme: readme ? { revision: readme.revision, updatedAt: readme.updatedAt.toISOString() } : null,
      tasks: own
        .map(({ status, outcome, _count }) => ({ [outcome ?? status]: _count }))
        .reduce(addCounts, {}),
      memories: memories.find(({ scope }) => scope === projectScope(id))?._count ?? 0,
      costUsd: own.reduce((sum, { _sum }) => sum + (_sum.costUsd ?? 0), 0),
      lastActivityAt: times.sort().at(-1) ?? null,
    };
  });
}
