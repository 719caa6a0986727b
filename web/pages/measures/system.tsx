import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Health } from '../../../domain/operations/health.js';
import { problemsOf, type Trouble } from '../../../domain/operations/problems.js';
import type { VaultStatus } from '../../../domain/vault/status.js';
import { act, useRead } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { Few } from '../../ui/few.js';
import { compact, count, plural, shareOf, words } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card, Facts } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Badge, Text, Time } from '../../ui/text.js';

/** The machinery behind the measures: backlogs, spend and runs. */
export function System(): ReactNode {
  const vault = useRead('getVault', {}).data?.vault;
  return (
    <Loaded read={useRead('getHealth', {})}>
      {({ health }) => (
        <div className="halves">
          <Card title="System">
            <Parts health={health} vault={vault} />
          </Card>
          <Card title="Last runs" action={<Link href="/playbooks">Playbooks</Link>}>
            <Few of={health.lastRuns} none="No playbook has run yet.">
              {({ playbook, status, error, endedAt, createdAt }) => (
                <>
                  <div className="grow">
                    {words(playbook)}
                    {error && <p className="note bad">{error}</p>}
                  </div>
                  <span className="note">
                    <Time at={endedAt ?? createdAt} />
                  </span>
                  <Badge>{status}</Badge>
                </>
              )}
            </Few>
          </Card>
        </div>
      )}
    </Loaded>
  );
}

function Parts({ health, vault }: { health: Health; vault?: VaultStatus }): ReactNode {
  const { temporal, outbox, pending, model, search } = health;
  return (
    <Facts
      of={{
        Temporal: <Badge>{temporal.reachable ? 'reachable' : 'unreachable'}</Badge>,
        Outbox: `${count(outbox.backlog)} waiting, ${count(outbox.parked)} set aside`,
        Reflection: `${plural(pending.reflection, 'task')} waiting`,
        Vault: vault && `${plural(vault.pending, 'change')} waiting, ${plural(vault.errors.length, 'error')}`,
        Embeddings: search.embeddings
          ? `${search.embeddings}, ${count(search.unembedded)} waiting`
          : 'Off: search goes by keywords',
        Model: model?.name ?? 'None is configured, so nothing is spent',
        'Spend today': model && (
          <Meter
            share={shareOf(model.tokensToday, model.dailyBudget)}
            tone={model.tokensToday >= model.dailyBudget ? 'bad' : undefined}
          >
            {compact(model.tokensToday)} of {compact(model.dailyBudget)} tokens
          </Meter>
        ),
      }}
    />
  );
}

/** What is failing now, if anything is. */
export function Problems(): ReactNode {
  const problems = useProblems();
  if (problems.length === 0) return null;
  return (
    <Card title="Problems" note="Each stays until its part works again">
      <Few of={problems} none="Nothing is failing.">
        {({ where, message, since, setAside }) => (
          <>
            <div className="grow">
              <Text>{setAside?.resend ? `${message} ${setAside.resend}` : message}</Text>
              <p className="meta">
                <code>{where}</code>
                {since && (
                  <span>
                    First seen <Time at={since} />
                  </span>
                )}
              </p>
            </div>
            {setAside && <Retry {...setAside} />}
          </>
        )}
      </Few>
    </Card>
  );
}

/** What the server never stored only its sender can send again, so here it can only be taken off the list. */
function Retry({ id, resend }: NonNullable<Trouble['setAside']>): ReactNode {
  const done = resend ? 'It is off the list.' : 'It will be tried again.';
  return (
    <Button onClick={() => act(done, (client) => client.retrySetAside({ id }))}>
      {resend ? 'Dismiss' : 'Retry'}
    </Button>
  );
}

function useProblems(): Trouble[] {
  const health = useRead('getHealth', {}).data?.health;
  const vault = useRead('getVault', {}).data?.vault;
  return health ? problemsOf(health, vault) : [];
}
