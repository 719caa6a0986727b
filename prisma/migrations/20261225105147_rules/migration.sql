-- DropIndex
DROP INDEX "Proposal_org_step_textHash_idx";

-- AlterTable
ALTER TABLE "Proposal" DROP COLUMN "taskIds",
DROP COLUMN "textHash",
ADD COLUMN     "agentType" TEXT,
ADD COLUMN     "arrival" SERIAL NOT NULL,
ADD COLUMN     "memoryId" TEXT,
ADD COLUMN     "openedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "origin" TEXT NOT NULL DEFAULT 'agent',
ADD COLUMN     "paths" TEXT[],
ADD COLUMN     "project" TEXT,
ADD COLUMN     "queuedAt" TIMESTAMPTZ(3),
ADD COLUMN     "source" TEXT NOT NULL DEFAULT 'manual',
ADD COLUMN     "terms" TEXT[],
ADD COLUMN     "weight" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN     "choices" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "Feedback" ADD COLUMN     "byPerson" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Step" (
    "org" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "agentTypes" TEXT[],

    CONSTRAINT "Step_pkey" PRIMARY KEY ("org","name")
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

-- CreateIndex
CREATE INDEX "ProposalEvidence_ref_idx" ON "ProposalEvidence"("ref");

-- CreateIndex
CREATE UNIQUE INDEX "Notice_org_about_subjectId_key" ON "Notice"("org", "about", "subjectId");

-- CreateIndex
CREATE INDEX "ProcedureFile_memoryId_idx" ON "ProcedureFile"("memoryId");

-- CreateIndex
CREATE INDEX "Proposal_org_queuedAt_idx" ON "Proposal"("org", "queuedAt");

-- CreateIndex
CREATE INDEX "Proposal_ruleId_idx" ON "Proposal"("ruleId");

-- CreateIndex
CREATE INDEX "Proposal_memoryId_idx" ON "Proposal"("memoryId");

-- AddForeignKey
ALTER TABLE "ProposalEvidence" ADD CONSTRAINT "ProposalEvidence_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;
