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

-- CreateIndex
CREATE INDEX "PolicyCheck_org_idx" ON "PolicyCheck"("org");
