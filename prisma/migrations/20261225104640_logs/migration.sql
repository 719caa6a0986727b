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
