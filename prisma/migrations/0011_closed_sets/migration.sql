-- Each column that holds a word from a closed set refuses any other. PostgreSQL names a check TABLE_COLUMN_check.
-- 0.1.0 wrote one word that has gone, the observation kind 'journal', and 0003_evidence deleted those rows.

ALTER TABLE "Token"
  ADD CHECK ("role" IN ('agent', 'orchestrator', 'reviewer', 'admin'));

ALTER TABLE "Conversation"
  ADD CHECK ("owed" IN ('nothing', 'paths', 'standing', 'lessons', 'everything'));

ALTER TABLE "LogRecord"
  ADD CHECK ("level" IN ('debug', 'info', 'warn', 'error', 'fatal'));

ALTER TABLE "LogFinding"
  ADD CHECK ("kind" IN ('new-error', 'spike', 'slowdown', 'retry-storm', 'stuck-tasks', 'token-waste')),
  ADD CHECK ("measure" IN ('failures', 'lines', 'duration', 'tokens', 'size', 'stuck', 'repeats'));

ALTER TABLE "Experience"
  ADD CHECK ("kind" IN ('remember', 'correct', 'forget', 'task-result', 'verification', 'resolved-review',
    'resolved-failure', 'archived-decision', 'memory-result'));

ALTER TABLE "Observation"
  ADD CHECK ("kind" IN ('failure', 'habit', 'baseline', 'profile'));

ALTER TABLE "Memory"
  ADD CHECK ("kind" IN ('preference', 'fact', 'insight', 'procedure', 'summary', 'rule')),
  ADD CHECK ("status" IN ('trial', 'proven', 'enforced', 'superseded', 'archived', 'forgotten')),
  ADD CHECK ("sourceType" IN ('logs', 'reflection', 'journal', 'model', 'agent', 'shared', 'repository',
    'person')),
  ADD CHECK ("judgedBy" IN ('logs', 'reflection', 'journal', 'model', 'agent', 'shared', 'repository', 'person'));

ALTER TABLE "Source"
  ADD CHECK ("type" IN ('task', 'user', 'playbook', 'proposal', 'experience', 'repository', 'shared', 'logs'));

ALTER TABLE "Revision"
  ADD CHECK ("status" IN ('trial', 'proven', 'enforced', 'superseded', 'archived', 'forgotten'));

ALTER TABLE "Delivery"
  ADD CHECK ("channel" IN ('context', 'failure', 'search'));

ALTER TABLE "MemoryResult"
  ADD CHECK ("result" IN ('used-successfully', 'ignored', 'overridden', 'corrected', 'contributed-to-failure'));

ALTER TABLE "Run"
  ADD CHECK ("playbook" IN ('reflection', 'log-analysis', 'project-summaries', 'audit', 'shared-sync')),
  ADD CHECK ("trigger" IN ('schedule', 'request')),
  ADD CHECK ("status" IN ('queued', 'running', 'succeeded', 'failed'));

ALTER TABLE "ScheduleChoice"
  ADD CHECK ("playbook" IN ('reflection', 'log-analysis', 'project-summaries', 'audit', 'shared-sync'));

ALTER TABLE "Outbox"
  ADD CHECK ("topic" IN ('task', 'import', 'proposal', 'improver', 'run', 'organisation'));

ALTER TABLE "SetAside"
  ADD CHECK ("kind" IN ('event', 'import', 'log-record', 'message', 'embedding', 'task-index', 'vault',
    'outcome', 'reflection', 'logged-error', 'lesson', 'lesson-write', 'distillation', 'revalidation',
    'synonyms', 'hot-index', 'feedback', 'promotion', 'log-analysis', 'finding', 'advice', 'readme', 'summary',
    'archive', 'erasure', 'shared-entry'));

ALTER TABLE "PolicyCheck"
  ADD CHECK ("lastResult" IN ('passed', 'failed'));

ALTER TABLE "Proposal"
  ADD CHECK ("status" IN ('pending', 'approved', 'rejected', 'expired', 'duplicate')),
  ADD CHECK ("origin" IN ('person', 'import', 'feedback', 'self-improver', 'memory', 'agent'));

ALTER TABLE "ProposalEvidence"
  ADD CHECK ("type" IN ('proposal', 'feedback', 'guidance', 'journal', 'use', 'file'));

ALTER TABLE "Decision"
  ADD CHECK ("decision" IN ('approve', 'reject'));

ALTER TABLE "Cue"
  ADD CHECK ("type" IN ('feedback', 'guidance', 'journal'));

ALTER TABLE "Notice"
  ADD CHECK ("about" IN ('proposal', 'task', 'step'));

ALTER TABLE "Task"
  ADD CHECK ("status" IN ('running', 'needs-human', 'done', 'cancelled', 'abandoned')),
  ADD CHECK ("outcome" IN ('succeeded', 'failed', 'unknown'));

ALTER TABLE "Action"
  ADD CHECK ("verdict" IN ('passed', 'failed', 'unknown', 'void'));

ALTER TABLE "VaultFile"
  ADD CHECK ("state" IN ('present', 'missing', 'held', 'confirmed'));
