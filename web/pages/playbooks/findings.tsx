import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Run } from '../../../domain/playbooks.js';
import { useList } from '../../server/queries.js';
import { pageOf, words } from '../../ui/format.js';
import { Card } from '../../ui/page.js';
import { Empty, Listed } from '../../ui/states.js';
import { Badge, Text, Time } from '../../ui/text.js';

const SILENCES: Record<Run['status'] | 'none', string> = {
  none: 'Log analysis has not run yet',
  queued: 'No findings so far',
  running: 'No findings so far',
  failed: 'No findings, but the last analysis failed',
  succeeded: 'Nothing out of the ordinary',
};

export function Findings({ analysis }: { analysis?: Run | null }): ReactNode {
  const list = useList('listFindings', {}, ({ findings }) => findings);
  const empty = (
    <Empty title={SILENCES[analysis?.status ?? 'none']}>
      Log analysis reports new errors, spikes, slowdowns, retry storms, stuck tasks and wasted tokens.
    </Empty>
  );
  return (
    <Card title="Findings" note="From log analysis">
      <Listed list={list} empty={empty}>
        {(findings) => (
          <ul className="rows">
            {findings.map(({ id, kind, status, source, text, memoryId, createdAt }) => (
              <li key={id}>
                <div className="grow">
                  <Link className="plain" href={pageOf('memories', memoryId)}>
                    <Text>{text}</Text>
                  </Link>
                  <p className="meta">
                    <strong>{words(kind)}</strong>
                    <span>{source}</span>
                    <Time at={createdAt} />
                  </p>
                </div>
                <Badge>{status}</Badge>
              </li>
            ))}
          </ul>
        )}
      </Listed>
    </Card>
  );
}
