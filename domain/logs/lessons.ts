import { isPortable } from '../learning/lesson.js';
import { agentTypeScope, projectScope } from '../scopes.js';
import { tally, unique } from '../tally.js';
import { quoted } from './wording.js';

/** Once is an accident. */
const RECURRING_TASKS = 2;

/** A finished task whose logs held a certain error. */
export interface Sighting {
  taskId: string;
  project: string;
  agentType: string;
  outcome: string | null;
}

export interface LogLesson {
  scope: string;
  relatedScopes: string[];
  text: string;
  taskIds: string[];
}

/** An error that recurs in a project is that project's pitfall. One that recurs across projects is the agent type's. */
export function lessonsFromLogs(shape: string, sightings: Sighting[]): LogLesson[] {
  const lesson = (scope: string, where: string, own: Sighting[]): LogLesson => {
    const failed = own.filter(({ outcome }) => outcome === 'failed').length;
    return {
      scope,
      relatedScopes: unique(
        own.flatMap(({ project, agentType }) => [projectScope(project), agentTypeScope(agentType)]),
      ),
      text: `The logs of ${own.length} tasks ${where} show the error ${quoted(shape)}; ${failed || 'none'} of them failed.`,
      taskIds: own.map(({ taskId }) => taskId),
    };
  };
  const general = tally(sightings, ({ agentType }) => agentType).filter((own) => {
    const projects = unique(own.map(({ project }) => project));
    return projects.length > 1 && isPortable(shape, projects);
  });
  const local = tally(sightings, ({ project }) => project).filter((own) => own.length >= RECURRING_TASKS);
  return [
    ...local.map((own) => lesson(projectScope(own[0].project), 'here', own)),
    ...general.map((own) => lesson(agentTypeScope(own[0].agentType), 'in several projects', own)),
  ];
}
