import type { ReactNode } from 'react';
import { act, useRead } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';

/** Says that a page's figures wait for reflection, and offers to run it. */
export function AwaitsReflection({ children }: { children: ReactNode }): ReactNode {
  const health = useRead('getHealth', {}).data?.health;
  const isDue = health?.lastRuns.some(({ playbook, endedAt }) => playbook === 'reflection' && !endedAt);
  const isAway = health?.temporal.reachable === false;
  return (
    <div className="notice warn">
      <p className="grow">
        {children} {isAway && 'It cannot run until Temporal is back.'}
      </p>
      {!isAway && (
        <Button
          busy={isDue}
          onClick={() => act('Reflection is queued.', (client) => client.runPlaybook({ name: 'reflection' }))}
        >
          Reflect now
        </Button>
      )}
    </div>
  );
}
