import { z } from 'zod';
import { newId } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson } from '../../domain/access.js';
import type { RecordedExperience } from '../../domain/contract/memory.js';
import { Refusal } from '../../domain/errors.js';
import { conclusionOf } from '../../domain/memory/conclusion.js';
import type { NewExperience } from '../../domain/memory/experience.js';
import type { Source } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import type { Store } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';
import { type Caller, type Work, write } from '../store/write.js';
import { authorOf } from './change.js';
import { updateStanding } from './evidence.js';
import { admit, lockScope } from './gate.js';
import { findMemory, isLive } from './read.js';
import { placed } from './remember.js';
import { recordResult } from './results.js';
import { addExperience } from './revisions.js';
import { setStatus, verify } from './status.js';
import { forgotten } from './tombstones.js';
import { memoryView } from './views.js';

const Verification = z.object({ memoryId: z.string(), passed: z.boolean() });

/** Records an event. One that is complete becomes a lesson, and a verification moves the memory that it names. */
export function recordExperience(
  deps: Store,
  caller: Caller,
  event: NewExperience,
): Promise<RecordedExperience> {
  return write(deps, caller, async (work) => {
    const task = event.taskId ? await findOwnTask(work.tx, caller, event.taskId) : undefined;
    const id = newId('exp');
    const { lesson, missing } = conclusionOf(event);
    const verification =
      event.kind === 'verification' ? Verification.safeParse(event.evidence).data : undefined;

    let row = verification && (await applyVerification(work, caller, verification, task));
    if (lesson) {
      const sources: Source[] = [
        { type: 'experience', id },
        ...(task ? [{ type: 'task' as const, id: task.id }] : []),
      ];
      const memory = placed(caller, { ...lesson, scope: projectScope(event.project) });
      const author = authorOf(caller, `Concluded from the ${event.kind.replace('-', ' ')}`);
      const { org, user: owner } = caller;
      row = (await admit(work, { ...memory, kind: memory.kind ?? 'insight', org, owner, sources, ...author }))
        .row;
    }
    const experience = await addExperience(work, {
      ...event,
      id,
      org: caller.org,
      actor: actorOf(caller),
      memoryId: row?.id,
    });
    return { experience, missing, memory: row ? await memoryView(work.tx, row) : null };
  });
}

/** A person's check decides. An agent's is one task's result. */
async function applyVerification(
  work: Work,
  caller: Caller,
  { memoryId, passed }: z.infer<typeof Verification>,
  task: Rows.Task | undefined,
): Promise<Rows.Memory> {
  await lockScope(work.tx, await findMemory(work.tx, caller, memoryId));
  const memory = await findMemory(work.tx, caller, memoryId);
  if (memory.status === 'forgotten') throw forgotten(memoryId);
  const by = authorOf(caller, passed ? 'Its verification passed' : 'Its verification failed');
  if (isPerson(caller) && memory.kind !== 'rule') {
    if (passed) return verify(work, memory, by);
    return isLive(memory) ? setStatus(work, memory, 'trial', by) : memory;
  }
  if (!task)
    throw new Refusal(
      'INVALID',
      'taskId: is required, since this verification counts as the result of a task',
    );
  await recordResult(work, memory, task, passed ? 'used-successfully' : 'corrected', by.actor);
  return updateStanding(work, memory, by.actor);
}
