import type { Queries } from '../../adapters/database/database.js';

/** What the benchmark was told, to be held against what the servers kept. */
export interface Ledger {
  /** Each acknowledged write, and what must follow from it exactly once, worded as `storedFacts` words it. */
  facts: string[];
  /** How each task and proposal must end, by its id. */
  endings: Map<string, { status: string; workflowId: string | null }>;
  /** For each forgotten memory, a word that only it had. */
  forgotten: string[];
  /** The status of each try that met an outage; 0 where there was no reply. */
  unanswered: number[];
  /** How many of those tries were told that the disk is full. */
  refusedForRoom: number;
}

export const emptyLedger = (): Ledger => ({
  facts: [],
  endings: new Map(),
  forgotten: [],
  unanswered: [],
  refusedForRoom: 0,
});

export const AGENT = 'grace';
export const LOG_SOURCE = 'agents';
/** Awkward text is mended and cut as it is stored, so a row is known by what comes before this. */
export const AWKWARD_MARK = ' with=';

/** One for each row that only a request of the benchmark can have caused. */
export async function storedFacts(queries: Queries): Promise<string[]> {
  const rows = await queries.$queryRaw<{ fact: string }[]>`
    SELECT concat_ws(' ', 'task', id, "actionCount", "attemptCount") AS fact FROM "Task"
    UNION ALL SELECT concat_ws(' ', 'action', "taskId", position, split_part(input, ${AWKWARD_MARK}, 1)) FROM "Action"
    UNION ALL SELECT concat_ws(' ', 'attempt', "taskId", number, tried) FROM "Attempt"
    UNION ALL SELECT concat_ws(' ', 'guidance', "taskId", text) FROM "Guidance"
    UNION ALL SELECT concat_ws(' ', 'feedback', "taskId", text) FROM "Feedback"
    UNION ALL SELECT concat_ws(' ', 'result', "taskId") FROM "Experience" WHERE kind = 'task-result'
    UNION ALL SELECT concat_ws(' ', 'log', "taskId", split_part(message, ${AWKWARD_MARK}, 1))
      FROM "LogRecord" WHERE source = ${LOG_SOURCE}
    UNION ALL SELECT concat_ws(' ', 'memory', id, revision, text) FROM "Memory"
      WHERE "sourceType" IN ('agent', 'person') AND kind <> 'rule' AND status <> 'forgotten'
    UNION ALL SELECT concat_ws(' ', 'tombstone', "memoryId") FROM "Tombstone"
    UNION ALL SELECT concat_ws(' ', 'proposal', id, text) FROM "Proposal" WHERE proposer = ${AGENT}
    UNION ALL SELECT concat_ws(' ', 'review', "proposalId", decision) FROM "Decision"
    UNION ALL SELECT concat_ws(' ', 'rule', text) FROM "Memory" WHERE kind = 'rule'`;
  return rows.map(({ fact }) => fact);
}
