import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { FirstSteps as Done } from '../../../domain/contract/dashboard.js';
import { useRead } from '../../server/queries.js';
import { Button, Command } from '../../ui/controls.js';
import { Card } from '../../ui/page.js';

const HIDDEN = 'lessonloop.first-steps-hidden';

const STEPS: { key: keyof Done; name: string; how: string; command: string }[] = [
  {
    key: 'connected',
    name: 'Connect an agent',
    how: 'Run this in a repository, then give your coding agent a task there.',
    command: 'lessonloop init',
  },
  {
    key: 'scanned',
    name: 'Scan a repository',
    how: 'Run this in a repository, so that agents know its commands and layout from their first task.',
    command: 'lessonloop scan',
  },
  {
    key: 'imported',
    name: 'Import past work',
    how: 'Learn from the transcripts that your agents have already left for a repository.',
    command: 'lessonloop import',
  },
  {
    key: 'approved',
    name: 'Approve first rules',
    how: 'Propose the rules that you already have, and decide them in the review queue.',
    command: 'lessonloop rules import AGENTS.md',
  },
  {
    key: 'shared',
    name: 'Share lessons',
    how: 'Proven lessons travel through a git repository, as pull requests.',
    command: 'lessonloop share connect <git-url>',
  },
];

/** The way for a new installation. It goes once every step is done, or when it is hidden. */
export function FirstSteps(): ReactNode {
  const [hidden, setHidden] = useState(() => localStorage.getItem(HIDDEN) !== null);
  const [chosen, choose] = useState<keyof Done>();
  const done = useRead('getFirstSteps', {}, { enabled: !hidden }).data?.firstSteps;
  const left = STEPS.filter(({ key }) => done && !done[key]);
  const shown = STEPS.find(({ key }) => key === chosen) ?? left[0];
  if (hidden || !done || !shown || left.length === 0) return null;

  const hide = (): void => {
    localStorage.setItem(HIDDEN, 'true');
    setHidden(true);
  };
  return (
    <Card
      title="Get started"
      note={`${STEPS.length - left.length} of ${STEPS.length} done`}
      action={
        <Button look="quiet" onClick={hide}>
          Hide
        </Button>
      }
    >
      <ol className="first-steps">
        {STEPS.map(({ key, name }, i) => (
          <li key={key}>
            <button
              type="button"
              data-done={done[key]}
              aria-current={key === shown.key && 'step'}
              onClick={() => choose(key)}
            >
              <span className="step-mark">{done[key] ? <Check aria-label="Done:" role="img" /> : i + 1}</span>
              {name}
            </button>
          </li>
        ))}
      </ol>
      <div className="card-foot row">
        <p className="grow wanted">
          {shown === left[0] && <strong>Next: </strong>}
          {shown.how} {shown.key === 'approved' && <Link href="/review">Open the queue</Link>}
        </p>
        <Command text={shown.command} />
      </div>
    </Card>
  );
}
