import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ExpandedMemory } from '../../../domain/memory/memory.js';
import { pageOf } from '../../ui/format.js';
import { Text } from '../../ui/text.js';

export function KeptWith({ of: { keptWith } }: { of: Pick<ExpandedMemory, 'keptWith'> }): ReactNode {
  return keptWith.map(({ id, text }) => (
    <p key={id} className="note kept">
      Kept on purpose beside{' '}
      <Link href={pageOf('memories', id)}>
        <Text>{text}</Text>
      </Link>
    </p>
  ));
}
