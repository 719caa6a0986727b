CREATE EXTENSION IF NOT EXISTS vector;

-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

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
    "verdict" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Feedback_pkey" PRIMARY KEY ("id")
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
    "revision" INTEGER NOT NULL DEFAULT 1,
    "taskCount" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "forgottenAt" TIMESTAMPTZ(3),
    "erasedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Memory_pkey" PRIMARY KEY ("id")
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
    "termHashes" TEXT[],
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
CREATE TABLE "Proposal" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "proposer" TEXT NOT NULL,
    "taskIds" TEXT[],
    "ruleId" TEXT,
    "decidedBy" TEXT,
    "reason" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "decidedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Proposal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" TEXT NOT NULL,
    "proposalId" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "reviewer" TEXT NOT NULL,
    "text" TEXT,
    "reason" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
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

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "IdempotencyKey_createdAt_idx" ON "IdempotencyKey"("createdAt");

-- CreateIndex
CREATE INDEX "Task_org_arrival_idx" ON "Task"("org", "arrival");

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
CREATE INDEX "Memory_terms_idx" ON "Memory" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "Tombstone_org_scope_idx" ON "Tombstone"("org", "scope");

-- CreateIndex
CREATE INDEX "Delivery_org_taskId_idx" ON "Delivery"("org", "taskId");

-- CreateIndex
CREATE INDEX "Delivery_memoryId_idx" ON "Delivery"("memoryId");

-- CreateIndex
CREATE INDEX "Proposal_org_status_createdAt_idx" ON "Proposal"("org", "status", "createdAt");

-- CreateIndex
CREATE INDEX "Proposal_org_step_textHash_idx" ON "Proposal"("org", "step", "textHash");

-- CreateIndex
CREATE UNIQUE INDEX "Decision_proposalId_key" ON "Decision"("proposalId");

-- CreateIndex
CREATE UNIQUE INDEX "Run_workflowId_key" ON "Run"("workflowId");

-- CreateIndex
CREATE INDEX "Run_org_playbook_createdAt_idx" ON "Run"("org", "playbook", "createdAt");

-- CreateIndex
CREATE INDEX "Run_status_idx" ON "Run"("status");

-- CreateIndex
CREATE INDEX "Outbox_parkedAt_availableAt_idx" ON "Outbox"("parkedAt", "availableAt");

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Guidance" ADD CONSTRAINT "Guidance_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feedback" ADD CONSTRAINT "Feedback_org_taskId_fkey" FOREIGN KEY ("org", "taskId") REFERENCES "Task"("org", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryResult" ADD CONSTRAINT "MemoryResult_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

