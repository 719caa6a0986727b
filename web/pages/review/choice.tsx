import { type ReactNode, useState } from 'react';
import type { ExpandedProposal, Proposal } from '../../../domain/rules/proposal.js';
import { type List, useRead, wroteSince } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { Warning } from '../../ui/states.js';
import { Text } from '../../ui/text.js';
import { decisionOn } from './editors.js';

export type Choose = (proposal: ExpandedProposal | undefined) => void;

interface Choice {
  current?: ExpandedProposal;
  /** The chosen proposal, where someone else has taken it out of the queue. Nothing is current then. */
  taken?: Proposal;
  choose: Choose;
  move(by: 1 | -1): void;
}

interface Chosen {
  proposal: Proposal;
  /** Its place, and the list in which it was last seen. */
  at: number;
  readAt: number;
  filter: string;
}

/**
 * The choice follows its proposal when the ranking changes. The next takes its place after the reviewer's own
 * decision, but not after another's: a key that was meant for one would decide the other.
 */
export function useChoice({ data: proposals = [], readAt }: List<ExpandedProposal>, filters: object): Choice {
  const filter = JSON.stringify(filters);
  const [chosen, setChosen] = useState<Chosen>();
  const listed = proposals.find(({ id }) => id === chosen?.proposal.id);
  const taken =
    !listed && chosen?.filter === filter && !wroteSince(chosen.readAt) ? chosen.proposal : undefined;
  const near = (at: number): ExpandedProposal | undefined => proposals[Math.max(0, at)] ?? proposals.at(-1);
  const current = taken ? undefined : (listed ?? near(chosen?.at ?? 0));

  const choose: Choose = (proposal) =>
    setChosen(proposal && { proposal, at: proposals.indexOf(proposal), readAt, filter });
  if (!taken && (current !== chosen?.proposal || (chosen && chosen.readAt !== readAt))) choose(current);
  // The one after a taken proposal has already moved into its place.
  const move = (by: number): void => choose(near((chosen?.at ?? 0) + (taken ? Math.min(by, 0) : by)));
  return { current, taken, choose, move };
}

export function Taken({ proposal, next }: { proposal: Proposal; next(): void }): ReactNode {
  const now = useRead('getProposal', { id: proposal.id }).data?.proposal ?? proposal;
  return (
    <article className="card proposal" aria-label="Proposal">
      <div className="padded stack">
        <p className="headline muted">
          <Text>{now.text || '(forgotten)'}</Text>
        </p>
        <div role="alert">
          <Warning>{decisionOn(now) ?? 'This proposal is no longer in the list.'}</Warning>
        </div>
        <div className="row">
          <Button shortcut="j" onClick={next}>
            Next
          </Button>
        </div>
      </div>
    </article>
  );
}
