import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ProposalStatus } from '../../../domain/rules/proposal.js';
import { useList } from '../../server/queries.js';
import { Select } from '../../ui/controls.js';
import { anyOr, oneOf, useFilters } from '../../ui/filters.js';
import { pageOf, words } from '../../ui/format.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed } from '../../ui/states.js';
import { Text } from '../../ui/text.js';
import { Decided } from './proposal.js';
import { Reopen } from './reopen.js';

const CLOSED = ProposalStatus.exclude(['pending']).options;

export function ClosedPage(): ReactNode {
  const [filters, setFilters] = useFilters();
  const status = oneOf(CLOSED, filters.status);
  const list = useList('listProposals', { closed: 'true', status }, ({ proposals }) => proposals);
  return (
    <Page
      title="Closed proposals"
      lead="What was approved, rejected, found to repeat a rule or left to expire, the latest first. Undoing an approval removes its rule."
      back={['/review', 'Review queue']}
    >
      <div className="filters">
        <Select
          label="Status"
          value={status}
          options={anyOr('Any status', CLOSED, words)}
          onChange={(status) => setFilters({ status })}
        />
      </div>
      <div className="card">
        <Listed
          list={list}
          empty={<Empty title={status ? 'No proposal matches' : 'No proposal has closed yet'} />}
        >
          {(proposals) => (
            <ul className="rows" aria-label="Closed proposals">
              {proposals.map((proposal) => (
                <li key={proposal.id}>
                  <div className="grow stack tight">
                    <Link className="plain statement" href={pageOf('proposals', proposal.id)}>
                      <Text>{proposal.text || '(forgotten)'}</Text>
                    </Link>
                    <Decided proposal={proposal} />
                  </div>
                  <Reopen proposal={proposal} />
                </li>
              ))}
            </ul>
          )}
        </Listed>
      </div>
    </Page>
  );
}
