import type { Health } from '../domain/operations/health.js';
import { retryAdvice, storageProblemsOf } from '../domain/operations/problems.js';
import { plural } from '../domain/text/clip.js';
import { eventsSetAside } from './hook/spool.js';

/** A full disk, and what the server and this machine's hooks have set aside, each with the way to go on. */
export function setAsideFindings(
  home: string,
  health: Health,
): { part: string; message: string; mend: string }[] {
  const events = eventsSetAside(home);
  return [
    ...storageProblemsOf(health).map((problem) =>
      problem.where === 'database'
        ? { part: 'Disk', message: problem.message, mend: 'Free some room.' }
        : { part: 'Set aside', message: problem.message, mend: retryAdvice(problem) },
    ),
    ...(events
      ? [
          {
            part: 'Set aside',
            message: `The server would not take ${plural(events.count, 'event')} of this machine's hooks. ${events.cause}`,
            mend: 'Send again with `lessonloop retry`, or give up with `lessonloop retry --drop-events`.',
          },
        ]
      : []),
  ];
}
