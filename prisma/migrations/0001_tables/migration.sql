CREATE EXTENSION IF NOT EXISTS vector;

-- CreateTable
CREATE TABLE "Installation" (
    "singleton" BOOLEAN NOT NULL DEFAULT true,
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Installation_pkey" PRIMARY KEY ("singleton")
);

-- CreateTable
CREATE TABLE "Organisation" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Organisation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "firstAdmin" BOOLEAN NOT NULL DEFAULT false,
    "parentId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "id" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "reply" BYTEA,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "IdempotencyKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Conversation" (
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "aliases" TEXT[],
    "titled" BOOLEAN NOT NULL DEFAULT false,
    "owed" TEXT NOT NULL DEFAULT 'nothing',
    "toldAt" TIMESTAMPTZ(3),
    "paths" TEXT[],
    "withheldIds" TEXT[],
    "promptAt" TIMESTAMPTZ(3),
    "promptPosition" INTEGER NOT NULL DEFAULT 0,
    "correctionId" TEXT,
    "displacedIds" TEXT[],
    "correctionAge" INTEGER NOT NULL DEFAULT 0,
    "stumbled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("org","taskId")
);

-- CreateTable
CREATE TABLE "LogRecord" (
    "id" BIGSERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "key" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "level" TEXT,
    "message" TEXT NOT NULL,
    "fields" JSONB NOT NULL,
    "shape" TEXT NOT NULL,
    "failing" BOOLEAN NOT NULL,
    "durationMs" DOUBLE PRECISION,
    "tokens" DOUBLE PRECISION,
    "taskId" TEXT,
    "analysisPending" BOOLEAN NOT NULL,
    "reflectionPending" BOOLEAN NOT NULL,
    "receivedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "LogRecord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LogFinding" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "measure" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "numbers" JSONB NOT NULL,
    "taskIds" TEXT[],
    "remark" TEXT,
    "wordingPending" BOOLEAN NOT NULL,
    "memoryId" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "LogFinding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Experience" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "project" TEXT,
    "taskId" TEXT,
    "memoryId" TEXT,
    "summary" TEXT NOT NULL,
    "evidence" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Experience_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Observation" (
    "id" SERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agentType" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "detail" JSONB NOT NULL,
    "pending" BOOLEAN NOT NULL DEFAULT true,
    "distilPending" BOOLEAN NOT NULL DEFAULT false,
    "distilTries" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Observation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Memory" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "contested" BOOLEAN NOT NULL DEFAULT false,
    "owner" TEXT NOT NULL,
    "sourceType" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "key" TEXT,
    "step" TEXT,
    "project" TEXT,
    "domain" TEXT,
    "tags" TEXT[],
    "paths" TEXT[],
    "operations" TEXT[],
    "stages" TEXT[],
    "citations" JSONB NOT NULL,
    "signature" TEXT,
    "textHash" TEXT NOT NULL,
    "terms" TEXT[],
    "lookup" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "judgedAt" TIMESTAMPTZ(3),
    "judgedBy" TEXT,
    "mergedInto" TEXT,
    "mergePending" BOOLEAN NOT NULL DEFAULT true,
    "narrowed" BOOLEAN NOT NULL DEFAULT false,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "taskCount" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "forgottenAt" TIMESTAMPTZ(3),
    "erasedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Memory_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Contradiction" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "earlierId" TEXT NOT NULL,
    "laterId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Contradiction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revalidation" (
    "id" SERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,

    CONSTRAINT "Revalidation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "memoryId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "arrival" SERIAL NOT NULL,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("memoryId","type","ref")
);

-- CreateTable
CREATE TABLE "Revision" (
    "memoryId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "actor" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("memoryId","number")
);

-- CreateTable
CREATE TABLE "Tombstone" (
    "memoryId" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "textHashes" TEXT[],
    "lookup" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "readings" JSONB NOT NULL DEFAULT '[]',
    "project" TEXT,
    "key" TEXT,
    "signature" TEXT,
    "sourceIds" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Tombstone_pkey" PRIMARY KEY ("memoryId")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" SERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "memoryId" TEXT NOT NULL,
    "taskId" TEXT,
    "channel" TEXT NOT NULL,
    "why" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MemoryResult" (
    "memoryId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "result" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "MemoryResult_pkey" PRIMARY KEY ("memoryId","taskId")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "playbook" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    "workflowId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "counts" JSONB,
    "error" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScheduleChoice" (
    "org" TEXT NOT NULL,
    "playbook" TEXT NOT NULL,
    "every" TEXT,
    "cron" TEXT,
    "paused" BOOLEAN NOT NULL,

    CONSTRAINT "ScheduleChoice_pkey" PRIMARY KEY ("org","playbook")
);

-- CreateTable
CREATE TABLE "Outbox" (
    "id" SERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "recordId" TEXT,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "availableAt" TIMESTAMPTZ(3) NOT NULL,
    "parkedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Outbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelSpend" (
    "day" TEXT NOT NULL,
    "tokens" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,

    CONSTRAINT "ModelSpend_pkey" PRIMARY KEY ("day")
);

-- CreateTable
CREATE TABLE "Diagnosis" (
    "org" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "firstAt" TIMESTAMPTZ(3) NOT NULL,
    "lastAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Diagnosis_pkey" PRIMARY KEY ("org","part")
);

-- CreateTable
CREATE TABLE "Readme" (
    "org" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "byPerson" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "summaryPending" BOOLEAN NOT NULL DEFAULT true,
    "digest" JSONB,
    "digestTries" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Readme_pkey" PRIMARY KEY ("org","project")
);

-- CreateTable
CREATE TABLE "PolicyCheck" (
    "memoryId" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,
    "approvedBy" TEXT NOT NULL,
    "approvedAt" TIMESTAMPTZ(3) NOT NULL,
    "lastResult" TEXT,
    "lastRunAt" TIMESTAMPTZ(3),

    CONSTRAINT "PolicyCheck_pkey" PRIMARY KEY ("memoryId")
);

-- CreateTable
CREATE TABLE "SharedRepository" (
    "org" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "domains" TEXT[],
    "commit" TEXT,
    "pulledAt" TIMESTAMPTZ(3),

    CONSTRAINT "SharedRepository_pkey" PRIMARY KEY ("org")
);

-- CreateTable
CREATE TABLE "SharedEntry" (
    "org" TEXT NOT NULL,
    "subjectHash" TEXT NOT NULL,
    "domain" TEXT NOT NULL,
    "entryHash" TEXT NOT NULL,
    "memoryId" TEXT NOT NULL,

    CONSTRAINT "SharedEntry_pkey" PRIMARY KEY ("org","subjectHash")
);

-- CreateTable
CREATE TABLE "Step" (
    "org" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "agentTypes" TEXT[],

    CONSTRAINT "Step_pkey" PRIMARY KEY ("org","name")
);

-- CreateTable
CREATE TABLE "Proposal" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "project" TEXT,
    "paths" TEXT[],
    "agentType" TEXT,
    "text" TEXT NOT NULL,
    "terms" TEXT[],
    "status" TEXT NOT NULL,
    "proposer" TEXT NOT NULL,
    "origin" TEXT NOT NULL DEFAULT 'agent',
    "source" TEXT NOT NULL DEFAULT 'manual',
    "memoryId" TEXT,
    "weight" INTEGER NOT NULL DEFAULT 0,
    "ruleId" TEXT,
    "decidedBy" TEXT,
    "reason" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "openedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "queuedAt" TIMESTAMPTZ(3),
    "decidedAt" TIMESTAMPTZ(3),
    "arrival" SERIAL NOT NULL,

    CONSTRAINT "Proposal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProposalEvidence" (
    "proposalId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "taskId" TEXT,
    "author" TEXT NOT NULL,
    "byPerson" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ProposalEvidence_pkey" PRIMARY KEY ("proposalId","key")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" TEXT NOT NULL,
    "proposalId" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "reviewer" TEXT NOT NULL,
    "text" TEXT,
    "reason" TEXT,
    "choices" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Cue" (
    "org" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "arrival" SERIAL NOT NULL,

    CONSTRAINT "Cue_pkey" PRIMARY KEY ("org","type","ref")
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "about" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "availableAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProcedureFile" (
    "org" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "collection" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "memoryId" TEXT NOT NULL,

    CONSTRAINT "ProcedureFile_pkey" PRIMARY KEY ("org","scope","collection","name")
);

-- CreateTable
CREATE TABLE "Embedding" (
    "memoryId" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "space" TEXT NOT NULL DEFAULT '',
    "vector" vector,
    "claimedUntil" TIMESTAMPTZ(3),

    CONSTRAINT "Embedding_pkey" PRIMARY KEY ("memoryId")
);

-- CreateTable
CREATE TABLE "Corpus" (
    "org" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "documents" INTEGER NOT NULL,
    "terms" BIGINT NOT NULL,

    CONSTRAINT "Corpus_pkey" PRIMARY KEY ("org","name")
);

-- CreateTable
CREATE TABLE "TermCount" (
    "org" TEXT NOT NULL,
    "term" TEXT NOT NULL,
    "corpus" TEXT NOT NULL,
    "documents" INTEGER NOT NULL,

    CONSTRAINT "TermCount_pkey" PRIMARY KEY ("org","term","corpus")
);

-- CreateTable
CREATE TABLE "TaskTerms" (
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "terms" TEXT[],
    "pending" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "TaskTerms_pkey" PRIMARY KEY ("org","taskId")
);

-- CreateTable
CREATE TABLE "HotIndex" (
    "org" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "pending" BOOLEAN NOT NULL,
    "changes" JSONB NOT NULL,
    "curatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "HotIndex_pkey" PRIMARY KEY ("org","project")
);

-- CreateTable
CREATE TABLE "HotEntry" (
    "org" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "memoryId" TEXT NOT NULL,
    "rank" INTEGER NOT NULL,
    "why" TEXT NOT NULL,
    "pinnedBy" TEXT,

    CONSTRAINT "HotEntry_pkey" PRIMARY KEY ("org","project","memoryId")
);

-- CreateTable
CREATE TABLE "AgentType" (
    "org" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "provenOnly" BOOLEAN NOT NULL DEFAULT false,
    "holdoutExempt" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "AgentType_pkey" PRIMARY KEY ("org","name")
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL,
    "tokenId" TEXT NOT NULL,
    "started" BOOLEAN NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Task" (
    "org" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agentType" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT,
    "paths" TEXT[],
    "steps" TEXT[],
    "status" TEXT NOT NULL,
    "outcome" TEXT,
    "summary" TEXT,
    "costUsd" DOUBLE PRECISION,
    "maxAttempts" INTEGER,
    "attemptCount" INTEGER NOT NULL DEFAULT 0,
    "actionCount" INTEGER NOT NULL DEFAULT 0,
    "inputTokens" BIGINT NOT NULL DEFAULT 0,
    "outputTokens" BIGINT NOT NULL DEFAULT 0,
    "holdoutShare" DOUBLE PRECISION,
    "heldOut" BOOLEAN NOT NULL DEFAULT false,
    "wholeId" TEXT,
    "knownErrors" INTEGER NOT NULL DEFAULT 0,
    "corrections" INTEGER NOT NULL DEFAULT 0,
    "stuckReason" TEXT,
    "imported" BOOLEAN NOT NULL DEFAULT false,
    "outcomePending" BOOLEAN NOT NULL DEFAULT false,
    "reflectionPending" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "lastActivityAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "arrival" SERIAL NOT NULL,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("org","id")
);

-- CreateTable
CREATE TABLE "ErasedTask" (
    "org" TEXT NOT NULL,
    "idHash" TEXT NOT NULL,

    CONSTRAINT "ErasedTask_pkey" PRIMARY KEY ("org","idHash")
);

-- CreateTable
CREATE TABLE "Action" (
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "id" TEXT,
    "at" TIMESTAMPTZ(3),
    "receivedAt" TIMESTAMPTZ(3) NOT NULL,
    "tool" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "cwd" TEXT,
    "ok" BOOLEAN,
    "exitCode" INTEGER,
    "excerpt" TEXT,
    "signature" TEXT,
    "cause" TEXT,
    "subject" TEXT,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "cited" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Action_pkey" PRIMARY KEY ("org","taskId","position")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "tried" TEXT NOT NULL,
    "result" TEXT NOT NULL,
    "lesson" TEXT NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("org","taskId","number")
);

-- CreateTable
CREATE TABLE "Guidance" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "afterAttempt" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Guidance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Feedback" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "byPerson" BOOLEAN NOT NULL DEFAULT false,
    "verdict" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Feedback_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Vault" (
    "org" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "countedTo" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Vault_pkey" PRIMARY KEY ("org")
);

-- CreateTable
CREATE TABLE "VaultChange" (
    "org" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "version" BIGSERIAL NOT NULL,

    CONSTRAINT "VaultChange_pkey" PRIMARY KEY ("org","subject")
);

-- CreateTable
CREATE TABLE "VaultFile" (
    "org" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "baseline" JSONB NOT NULL,
    "links" TEXT[],
    "state" TEXT NOT NULL DEFAULT 'present',
    "confirmedBy" TEXT,
    "displaced" INTEGER,
    "showsConflict" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "VaultFile_pkey" PRIMARY KEY ("org","subject")
);

-- CreateTable
CREATE TABLE "VaultProblem" (
    "org" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "scope" TEXT,
    "subject" TEXT,
    "line" INTEGER,
    "message" TEXT NOT NULL,
    "writing" BOOLEAN NOT NULL DEFAULT false,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "VaultProblem_pkey" PRIMARY KEY ("org","path")
);

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "IdempotencyKey_createdAt_idx" ON "IdempotencyKey"("createdAt");

-- CreateIndex
CREATE INDEX "Conversation_aliases_idx" ON "Conversation" USING GIN ("aliases");

-- CreateIndex
CREATE INDEX "LogRecord_org_analysisPending_source_at_idx" ON "LogRecord"("org", "analysisPending", "source", "at");

-- CreateIndex
CREATE INDEX "LogRecord_org_reflectionPending_idx" ON "LogRecord"("org", "reflectionPending");

-- CreateIndex
CREATE INDEX "LogRecord_org_taskId_idx" ON "LogRecord"("org", "taskId");

-- CreateIndex
CREATE INDEX "LogRecord_org_receivedAt_id_idx" ON "LogRecord"("org", "receivedAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "LogRecord_org_source_key_key" ON "LogRecord"("org", "source", "key");

-- CreateIndex
CREATE INDEX "LogFinding_org_source_endedAt_idx" ON "LogFinding"("org", "source", "endedAt");

-- CreateIndex
CREATE INDEX "LogFinding_org_createdAt_id_idx" ON "LogFinding"("org", "createdAt", "id");

-- CreateIndex
CREATE INDEX "LogFinding_memoryId_idx" ON "LogFinding"("memoryId");

-- CreateIndex
CREATE INDEX "Experience_org_createdAt_idx" ON "Experience"("org", "createdAt");

-- CreateIndex
CREATE INDEX "Experience_memoryId_idx" ON "Experience"("memoryId");

-- CreateIndex
CREATE INDEX "Observation_org_signature_project_idx" ON "Observation"("org", "signature", "project");

-- CreateIndex
CREATE INDEX "Observation_org_pending_idx" ON "Observation"("org", "pending");

-- CreateIndex
CREATE INDEX "Observation_org_distilPending_idx" ON "Observation"("org", "distilPending");

-- CreateIndex
CREATE UNIQUE INDEX "Observation_org_taskId_signature_key" ON "Observation"("org", "taskId", "signature");

-- CreateIndex
CREATE INDEX "Memory_org_scope_textHash_idx" ON "Memory"("org", "scope", "textHash");

-- CreateIndex
CREATE INDEX "Memory_org_scope_key_idx" ON "Memory"("org", "scope", "key");

-- CreateIndex
CREATE INDEX "Memory_org_scope_taskCount_idx" ON "Memory"("org", "scope", "taskCount");

-- CreateIndex
CREATE INDEX "Memory_org_signature_idx" ON "Memory"("org", "signature");

-- CreateIndex
CREATE INDEX "Memory_org_step_idx" ON "Memory"("org", "step");

-- CreateIndex
CREATE INDEX "Memory_org_createdAt_id_idx" ON "Memory"("org", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Memory_org_mergePending_scope_idx" ON "Memory"("org", "mergePending", "scope");

-- CreateIndex
CREATE INDEX "Memory_mergedInto_idx" ON "Memory"("mergedInto");

-- CreateIndex
CREATE INDEX "Memory_terms_idx" ON "Memory" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "Memory_lookup_idx" ON "Memory" USING GIN ("lookup");

-- CreateIndex
CREATE INDEX "Contradiction_laterId_idx" ON "Contradiction"("laterId");

-- CreateIndex
CREATE INDEX "Contradiction_org_createdAt_id_idx" ON "Contradiction"("org", "createdAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Contradiction_earlierId_laterId_key" ON "Contradiction"("earlierId", "laterId");

-- CreateIndex
CREATE INDEX "Revalidation_org_id_idx" ON "Revalidation"("org", "id");

-- CreateIndex
CREATE INDEX "Tombstone_org_scope_idx" ON "Tombstone"("org", "scope");

-- CreateIndex
CREATE INDEX "Delivery_org_taskId_idx" ON "Delivery"("org", "taskId");

-- CreateIndex
CREATE INDEX "Delivery_memoryId_idx" ON "Delivery"("memoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Run_workflowId_key" ON "Run"("workflowId");

-- CreateIndex
CREATE INDEX "Run_org_playbook_createdAt_idx" ON "Run"("org", "playbook", "createdAt");

-- CreateIndex
CREATE INDEX "Run_status_idx" ON "Run"("status");

-- CreateIndex
CREATE INDEX "Outbox_parkedAt_availableAt_idx" ON "Outbox"("parkedAt", "availableAt");

-- CreateIndex
CREATE INDEX "PolicyCheck_org_idx" ON "PolicyCheck"("org");

-- CreateIndex
CREATE INDEX "Proposal_org_status_createdAt_idx" ON "Proposal"("org", "status", "createdAt");

-- CreateIndex
CREATE INDEX "Proposal_org_queuedAt_idx" ON "Proposal"("org", "queuedAt");

-- CreateIndex
CREATE INDEX "Proposal_ruleId_idx" ON "Proposal"("ruleId");

-- CreateIndex
CREATE INDEX "Proposal_memoryId_idx" ON "Proposal"("memoryId");

-- CreateIndex
CREATE INDEX "ProposalEvidence_ref_idx" ON "ProposalEvidence"("ref");

-- CreateIndex
CREATE UNIQUE INDEX "Decision_proposalId_key" ON "Decision"("proposalId");

-- CreateIndex
CREATE UNIQUE INDEX "Notice_org_about_subjectId_key" ON "Notice"("org", "about", "subjectId");

-- CreateIndex
CREATE INDEX "ProcedureFile_memoryId_idx" ON "ProcedureFile"("memoryId");

-- CreateIndex
CREATE INDEX "Embedding_org_scope_idx" ON "Embedding"("org", "scope");

-- CreateIndex
CREATE INDEX "Embedding_space_idx" ON "Embedding"("space");

-- CreateIndex
CREATE INDEX "TaskTerms_org_project_idx" ON "TaskTerms"("org", "project");

-- CreateIndex
CREATE INDEX "TaskTerms_pending_org_idx" ON "TaskTerms"("pending", "org");

-- CreateIndex
CREATE INDEX "TaskTerms_terms_idx" ON "TaskTerms" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "Task_org_arrival_idx" ON "Task"("org", "arrival");

-- CreateIndex
CREATE INDEX "Task_org_project_endedAt_idx" ON "Task"("org", "project", "endedAt");

-- CreateIndex
CREATE INDEX "Task_org_reflectionPending_arrival_idx" ON "Task"("org", "reflectionPending", "arrival");

-- CreateIndex
CREATE INDEX "Task_outcomePending_org_idx" ON "Task"("outcomePending", "org");

-- CreateIndex
CREATE INDEX "Task_status_idx" ON "Task"("status");

-- CreateIndex
CREATE INDEX "Action_receivedAt_idx" ON "Action"("receivedAt");

-- CreateIndex
CREATE INDEX "Guidance_org_taskId_idx" ON "Guidance"("org", "taskId");

-- CreateIndex
CREATE INDEX "Feedback_org_taskId_idx" ON "Feedback"("org", "taskId");

-- CreateIndex
CREATE INDEX "VaultChange_org_version_idx" ON "VaultChange"("org", "version");

-- CreateIndex
CREATE INDEX "VaultFile_org_path_idx" ON "VaultFile"("org", "path");

-- CreateIndex
CREATE INDEX "VaultFile_org_state_idx" ON "VaultFile"("org", "state");

-- CreateIndex
CREATE INDEX "VaultFile_links_idx" ON "VaultFile" USING GIN ("links");

-- CreateIndex
CREATE INDEX "VaultProblem_org_subject_idx" ON "VaultProblem"("org", "subject");

-- AddForeignKey
ALTER TABLE "Contradiction" ADD CONSTRAINT "Contradiction_earlierId_fkey" FOREIGN KEY ("earlierId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contradiction" ADD CONSTRAINT "Contradiction_laterId_fkey" FOREIGN KEY ("laterId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryResult" ADD CONSTRAINT "MemoryResult_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ProposalEvidence" ADD CONSTRAINT "ProposalEvidence_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Guidance" ADD CONSTRAINT "Guidance_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feedback" ADD CONSTRAINT "Feedback_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;
