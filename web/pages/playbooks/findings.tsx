import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useList } from '../../server/queries.js';
import { pageOf, words } from '../../ui/format.js';
import { Card } from '../../ui/page.js';
import { Empty, Listed } from '../../ui/states.js';
import { Badge, Text, Time } from '../../ui/text.js';

export function Findings(): ReactNode {
  const list = useList('listFindings', {}, ({ findings }) => findings);
  const empty = (
    <Empty title="Nothing out of the ordinary">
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
