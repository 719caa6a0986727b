import { createContext, type ReactNode, useContext, useState } from 'react';
import { Link } from 'wouter';
import { z } from 'zod';
import { pageOf } from '../../ui/format.js';

/** The proposal that is being decided, around any dialog in which it may clash. */
export const Deciding = createContext<string | undefined>(undefined);

/** What a rule is refined with. It travels in the browser's history, so that no address holds a rule's words. */
const Refinement = z.object({ words: z.string(), proposalId: z.string().optional() });
export type Refinement = z.infer<typeof Refinement>;

interface RefineProps {
  rule: { id: string; step: string };
  /** Those that clashed with it. */
  words: string;
  onClick(): void;
}

/** Opens the editor of the rule that stands in the way, and takes the new words along. */
export function RefineLink({ rule: { id, step }, words, onClick }: RefineProps): ReactNode {
  const state: Refinement = { words, proposalId: useContext(Deciding) };
  return (
    <Link className="button" href={`${pageOf('learnings', step)}?edit=${id}`} state={state} onClick={onClick}>
      Refine this one
    </Link>
  );
}

export function useRefinement(): Refinement | undefined {
  return useState(() => Refinement.safeParse(history.state).data)[0];
}
