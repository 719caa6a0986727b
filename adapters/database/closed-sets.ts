// The enums whose words columns hold, under the names that prisma/models/ gives them.
export { Role } from '../../domain/access.js';
export { Verdict } from '../../domain/actions/verdict.js';
export { CheckResult } from '../../domain/contract/scans.js';
export { OwedContext } from '../../domain/conversations/owed-context.js';
export { ObservationKind } from '../../domain/learning/observation.js';
export { FindingKind, Measure } from '../../domain/logs/finding.js';
export { Level } from '../../domain/logs/level.js';
export { Counted } from '../../domain/measures/memory-health.js';
export { ExperienceKind } from '../../domain/memory/experience.js';
export {
  Channel,
  MemoryKind,
  MemoryStatus,
  ResultKind,
  SourceKind,
  SourceType,
} from '../../domain/memory/memory.js';
export { Subject } from '../../domain/operations/notices.js';
export { Topic } from '../../domain/operations/outbox.js';
export { ItemKind } from '../../domain/operations/set-aside.js';
export { PlaybookName, RunStatus, RunTrigger } from '../../domain/playbooks.js';
export { Decision, EvidenceType, Origin, ProposalStatus, RemarkType } from '../../domain/rules/proposal.js';
export { Outcome, TaskStatus } from '../../domain/tasks/task.js';
export { FileState } from '../../domain/vault/status.js';
