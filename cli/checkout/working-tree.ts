import { type Head, headOf, looseFiles, trackedFiles } from '../../adapters/git/working-tree.js';
import type { Checkout } from './identity.js';

export interface WorkingTree extends Head {
  files: string[];
}

/** A folder that is no repository has one state, which counts as its default branch. */
export async function workingTreeOf({ root, inRepository }: Checkout): Promise<WorkingTree> {
  if (!inRepository) return { onDefaultBranch: true, files: looseFiles(root) };
  return { ...(await headOf(root)), files: await trackedFiles(root) };
}
