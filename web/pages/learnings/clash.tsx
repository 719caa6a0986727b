import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { LessonloopError } from '../../../clients/typescript/error.js';
import {
  ClashDetails,
  describeClashKind,
  describeReach,
  NARROWS,
  type Reach,
  reachesAllOf,
  widened,
} from '../../../domain/rules/clash.js';
import type { NearRule } from '../../../domain/rules/proposal.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import type { Change } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { pageOf, percent } from '../../ui/format.js';
import { Problem, Warning } from '../../ui/states.js';
import { Badge, Text, Unlike } from '../../ui/text.js';
import { RefineLink } from './refine.js';

/** Why a rule was refused. A 409 shows it beside each rule in its way, and sends the change again as settled. */
export function Refused<Draft extends Settlement>({ change }: { change: Change<Draft> }): ReactNode {
  const { error, variables: draft, mutate, reset } = change;
  const clash = error instanceof LessonloopError ? ClashDetails.safeParse(error.details).data : undefined;
  if (!clash || !draft) return <Problem error={error} />;
  return (
    <Settle clash={clash} from={draft} send={(settled) => mutate({ ...draft, ...settled })} onClose={reset} />
  );
}

type Way = 'replacesAll' | 'keeps';

interface SettleProps {
  clash: ClashDetails;
  /** What was settled before another rule came in the way. */
  from: Settlement;
  send(settlement: Settlement): void;
  onClose(): void;
}

function Settle({ clash, from, send, onClose }: SettleProps): ReactNode {
  const { clashes, text } = clash;
  const [chosen, setChosen] = useState({ replacesAll: from.replacesAll ?? [], keeps: from.keeps ?? [] });
  const [widen, setWiden] = useState(from.widen ?? false);
  const several = clashes.length > 1;
  const wider = clashes.filter((rule) => !reachesAllOf(clash, rule) && !chosen.keeps.includes(rule.id));
  const widest = wider.reduce<Reach>(widened, clash);
  const open = clashes.filter(({ id }) => !chosen.replacesAll.includes(id) && !chosen.keeps.includes(id));

  function choose(id: string, way: Way): void {
    const others = (ids: string[]): string[] => ids.filter((other) => other !== id);
    const next = { replacesAll: others(chosen.replacesAll), keeps: others(chosen.keeps) };
    next[way].push(id);
    if (several) setChosen(next);
    else send({ ...next, widen });
  }
  const choice = (id: string, way: Way, label: string): ReactNode => {
    const pressed = several ? chosen[way].includes(id) : undefined;
    return (
      <Button
        look={pressed ? 'primary' : undefined}
        icon={pressed ? Check : undefined}
        aria-pressed={pressed}
        onClick={() => choose(id, way)}
      >
        {label}
      </Button>
    );
  };

  return (
    <Dialog wide title={titleOf(clashes)} onClose={onClose}>
      <div className="stack">
        <p className="muted">Nothing was saved. The words that differ are marked.</p>
        {clashes.map((rule) => {
          const narrows = !widen && wider.includes(rule);
          return (
            <Neighbours key={rule.id} rule={rule} own={{ ...(widen ? widest : clash), text }}>
              {narrows && <Warning>{NARROWS}</Warning>}
              <div className="row">
                {choice(rule.id, 'replacesAll', narrows ? 'Replace it anyway' : 'Replace it with this')}
                {choice(rule.id, 'keeps', 'Keep both')}
                <RefineLink rule={rule} words={text} onClick={onClose} />
              </div>
            </Neighbours>
          );
        })}
        {wider.length > 0 && (
          <label className="tick">
            <input type="checkbox" checked={widen} onChange={({ target }) => setWiden(target.checked)} />
            Apply the new rule wherever the one that it replaces did: {describeReach(widest)}
          </label>
        )}
        <div className="row end">
          {several && open.length > 0 && <span className="muted">{open.length} left to choose</span>}
          <Button onClick={onClose}>Go back</Button>
          {several && (
            <Button look="primary" disabled={open.length > 0} onClick={() => send({ ...chosen, widen })}>
              Settle all
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function titleOf([first, ...others]: NearRule[]): string {
  if (others.length > 0) return `This clashes with ${others.length + 1} rules`;
  if (first?.suspected) return 'This may contradict a rule';
  return first?.clash === 'CONFLICTING_RULE' ? 'This contradicts a rule' : 'A rule is worded much like this';
}

interface NeighboursProps {
  rule: NearRule;
  own: Reach & { text: string };
  ownName?: string;
  children?: ReactNode;
}

/** A rule beside the new words that are near it, with what differs and where each applies. */
export function Neighbours({ rule, own, ownName = 'New rule', children }: NeighboursProps): ReactNode {
  const kind = describeClashKind(rule);
  return (
    <div className="neighbours stack">
      <p className="meta">
        {kind && <Badge>{kind}</Badge>}
        <span>{percent(rule.similarity)} alike</span>
        <Link href={pageOf('memories', rule.id)}>History</Link>
      </p>
      <div className="sides">
        <Side name="Existing rule" label={`Existing rule: ${rule.text}`} of={rule} other={own.text} />
        <Side name={ownName} label={`${ownName}, beside: ${rule.text}`} of={own} other={rule.text} />
      </div>
      {rule.why && (
        <p className="muted">
          The model says: <Text>{rule.why}</Text>
        </p>
      )}
      {children}
    </div>
  );
}

interface SideProps {
  name: string;
  /** Tells it from the other sides of the page, for a screen reader. */
  label: string;
  of: NeighboursProps['own'];
  other: string;
}

function Side({ name, label, of, other }: SideProps): ReactNode {
  return (
    <section aria-label={label}>
      <h3>{name}</h3>
      <p className="statement">
        <Unlike other={other}>{of.text}</Unlike>
      </p>
      <p className="note">For {describeReach(of)}</p>
    </section>
  );
}
