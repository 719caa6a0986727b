import { z } from 'zod';
import { Counts } from '../playbooks.js';

export const Project = z.object({
  id: z.string(),
  summary: z.object({ id: z.string(), text: z.string(), updatedAt: z.string() }).nullable(),
  readme: z.object({ revision: z.int(), updatedAt: z.string() }).nullable(),
  tasks: Counts.describe('By status, and those that are done by outcome'),
  memories: z.int().describe('Those that are delivered'),
  costUsd: z.number(),
  lastActivityAt: z.string().nullable(),
});
export type Project = z.infer<typeof Project>;

export const ProjectMerge = z.object({
  from: z.string(),
  into: z.string(),
  tasks: z.int(),
  memories: z.int().describe('The live memories that were moved'),
  duplicates: z.int().describe('Those that the other project also had. One of each pair is kept'),
  contested: z.int().describe("Those that contradict one of the other project's"),
  forgotten: z.int().describe('Memories of either project that had been forgotten in the other'),
  clashingRules: z.array(z.array(z.string())).describe('Pairs of rules for a reviewer to choose between'),
});
export type ProjectMerge = z.infer<typeof ProjectMerge>;

export const mergeAdvice = (other: string, project: string): string =>
  `Lessonloop also knows this repository as the project ${other}, whose memory is not used here. ` +
  `To join them, run \`lessonloop projects merge ${other} ${project}\`.`;
