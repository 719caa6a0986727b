import { readHomeFile } from '../home.js';

/** Whether the person has paused recording, everywhere or in this project. */
export function isPaused(home: string, project: string): boolean {
  const { everywhere = false, projects = [] } = readHomeFile(home, 'paused.json');
  return everywhere || projects.includes(project);
}
