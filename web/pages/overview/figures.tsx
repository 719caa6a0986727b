import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead } from '../../server/queries.js';
import { count, percent, plural, sum } from '../../ui/format.js';
import { Stat } from '../../ui/page.js';
import { Warning } from '../../ui/states.js';

/** A figure that has not been read stays blank: a zero would be a claim. */
export function Figures(): ReactNode {
  const overview = useRead('getOverview', {}).data?.overview;
  const { hitRate, problems = 0 } = overview ?? {};
  const waiting = useRead('getWaiting', {}).data?.waiting;
  const { trial = 0, proven = 0, enforced = 0 } = overview?.memories ?? {};
  return (
    <>
      {problems > 0 && (
        <Warning>
          {plural(problems, 'problem needs', 'problems need')} an operator.{' '}
          <Link href="/health">See what, and why</Link>
        </Warning>
      )}
      <div className="card stats">
        <Stat
          label="Memories in use"
          value={overview && count(trial + proven + enforced)}
          note={overview && `${count(proven + enforced)} proven, ${count(trial)} on trial`}
        />
        <Stat
          label="Tasks"
          value={overview && count(sum(Object.values(overview.tasks)))}
          note={overview && `${count(overview.tasks.running ?? 0)} running now`}
        />
        <Stat label="Hit rate" value={hitRate && percent(hitRate.rate)} note={hitRate && hitsOf(hitRate)} />
        <Stat
          label="Waits for a person"
          value={waiting && count(sum(Object.values(waiting)))}
          note={
            waiting &&
            `${count(waiting.proposals)} to review, ${count(waiting.contradictions)} to settle, ${count(waiting.tasks)} stuck`
          }
        />
      </div>
    </>
  );
}

const hitsOf = ({ used, returned }: { used: number; returned: number }): string =>
  returned > 0
    ? `${count(used)} of ${plural(returned, 'lesson')} given were used`
    : 'No task was given a lesson lately';
