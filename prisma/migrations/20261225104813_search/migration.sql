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
    "provenOnly" BOOLEAN NOT NULL,

    CONSTRAINT "AgentType_pkey" PRIMARY KEY ("org","name")
);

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
