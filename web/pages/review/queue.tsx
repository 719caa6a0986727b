import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { type ExpandedProposal, Origin, type Proposal } from '../../../domain/rules/proposal.js';
import { useList, useRead } from '../../server/queries.js';
import { Button, Select } from '../../ui/controls.js';
import { anyOr, oneOf, useFilters } from '../../ui/filters.js';
import { count, plural } from '../../ui/format.js';
import { useKeys } from '../../ui/keys.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed } from '../../ui/states.js';
import { Text } from '../../ui/text.js';
import { StepWarnings } from '../learnings/overgrown.js';
import { BulkBar, type Outcome, Outcomes } from './bulk.js';
import { type Choose, Taken, useChoice } from './choice.js';
import { ORIGINS, ProposalView } from './proposal.js';

export function QueuePage(): ReactNode {
  const [{ step, origin, held }, setFilters] = useFilters();
  const filter = { step, origin: oneOf(Origin.options, origin), held };
  const list = useList('getQueue', filter, ({ proposals }) => proposals);
  const totals = useRead('getQueue', { ...filter, limit: 1 }, { keep: true }).data;
  const steps = useRead('listSteps', {}).data?.steps.map(({ name }) => name) ?? [];

  const proposals = list.data ?? [];
  const { current, taken, choose, move } = useChoice(list, filter);
  const [ticks, setTicks] = useState<string[]>([]);
  const ticked = proposals.filter(({ id }) => ticks.includes(id));
  const tick = (some: Proposal[]): void => setTicks(some.map(({ id }) => id));
  const toggle = ({ id }: Proposal): void =>
    setTicks(ticks.includes(id) ? ticks.filter((other) => other !== id) : [...ticks, id]);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  useKeys({ j: () => move(1), k: () => move(-1), x: () => current && toggle(current) });

  const empty = totals?.held ? (
    <Empty title={`${plural(totals.held, 'proposal is', 'proposals are')} held back`}>
      The weekly cap limits what agents put in the queue, and a file that was imported with an agent's token
      counts too. You can decide them now.
      <span className="offers">
        <Button onClick={() => setFilters({ held: 'true' })}>Show what is held</Button>
      </span>
    </Empty>
  ) : (
    <Empty title={step || origin ? 'No proposal matches' : 'Nothing to review'}>
      Agents and the self-improver propose rules as they work. To start from those that you have, run{' '}
      <code>lessonloop rules import AGENTS.md</code>.
    </Empty>
  );
  return (
    <Page
      title="Review queue"
      lead="Proposed rules, best evidence first. None reaches an agent until you approve it."
      actions={
        <Link className="button" href="/review/closed">
          Closed proposals
        </Link>
      }
    >
      <StepWarnings />
      <Outcomes of={outcomes} onChange={setOutcomes} />
      <div className="filters">
        <Select
          label="Step"
          value={step}
          options={anyOr('All steps', steps)}
          onChange={(step) => setFilters({ step })}
        />
        <Select
          label="Origin"
          value={origin}
          options={[['', 'Any origin'], ...Object.entries(ORIGINS)]}
          onChange={(origin) => setFilters({ origin })}
        />
        {totals && totals.held > 0 && (
          <label className="row">
            <input
              type="checkbox"
              checked={held === 'true'}
              onChange={({ target }) => setFilters({ held: target.checked ? 'true' : undefined })}
            />
            Include {count(totals.held)} held back by the weekly cap
          </label>
        )}
        <span className="note keys">
          <kbd>J</kbd> next <kbd>K</kbd> previous <kbd>X</kbd> select
        </span>
      </div>
      <div className={current || taken ? 'queue' : undefined}>
        <div className="card queue-list">
          <BulkBar listed={proposals} ticked={ticked} onTick={tick} onOutcomes={setOutcomes} />
          <Listed list={list} empty={empty}>
            {() => (
              <ul aria-label="Proposals">
                {proposals.map((proposal) => (
                  <Entry key={proposal.id} proposal={proposal} chosen={proposal === current} choose={choose}>
                    <input
                      type="checkbox"
                      aria-label={`Select “${proposal.text}”`}
                      checked={ticks.includes(proposal.id)}
                      onChange={() => toggle(proposal)}
                    />
                  </Entry>
                ))}
              </ul>
            )}
          </Listed>
        </div>
        {current && <ProposalView key={current.id} proposal={current} />}
        {taken && <Taken proposal={taken} next={() => move(1)} />}
      </div>
    </Page>
  );
}

function Entry({
  proposal,
  chosen,
  choose,
  children,
}: {
  proposal: ExpandedProposal;
  chosen: boolean;
  choose: Choose;
  children: ReactNode;
}): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (chosen) button.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  const { text, step, origin, taskIds, held } = proposal;
  return (
    <li>
      {children}
      <button ref={button} type="button" aria-current={chosen} onClick={() => choose(proposal)}>
        <span className="two-lines">
          <Text>{text}</Text>
        </span>
        <span className="meta">
          <span>{step}</span>
          <span>{ORIGINS[origin]}</span>
          {taskIds.length > 0 && <span>{plural(taskIds.length, 'task')}</span>}
          {held && <span>Held</span>}
        </span>
      </button>
    </li>
  );
}
