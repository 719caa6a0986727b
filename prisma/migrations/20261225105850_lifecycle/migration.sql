-- AlterTable
ALTER TABLE "Memory" ADD COLUMN     "judgedAt" TIMESTAMPTZ(3),
ADD COLUMN     "judgedBy" TEXT,
ADD COLUMN     "lookup" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "mergePending" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "mergedInto" TEXT,
ADD COLUMN     "narrowed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Tombstone" DROP COLUMN "termHashes",
ADD COLUMN     "key" TEXT,
ADD COLUMN     "lookup" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "project" TEXT,
ADD COLUMN     "readings" JSONB NOT NULL DEFAULT '[]';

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

-- CreateIndex
CREATE INDEX "Contradiction_laterId_idx" ON "Contradiction"("laterId");

-- CreateIndex
CREATE INDEX "Contradiction_org_createdAt_id_idx" ON "Contradiction"("org", "createdAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Contradiction_earlierId_laterId_key" ON "Contradiction"("earlierId", "laterId");

-- CreateIndex
CREATE INDEX "Revalidation_org_id_idx" ON "Revalidation"("org", "id");

-- CreateIndex
CREATE INDEX "Memory_org_mergePending_scope_idx" ON "Memory"("org", "mergePending", "scope");

-- CreateIndex
CREATE INDEX "Memory_mergedInto_idx" ON "Memory"("mergedInto");

-- CreateIndex
CREATE INDEX "Memory_lookup_idx" ON "Memory" USING GIN ("lookup");

-- AddForeignKey
ALTER TABLE "Contradiction" ADD CONSTRAINT "Contradiction_earlierId_fkey" FOREIGN KEY ("earlierId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contradiction" ADD CONSTRAINT "Contradiction_laterId_fkey" FOREIGN KEY ("laterId") REFERENCES "Memory"("id") ON DELETE CASCADE ON UPDATE CASCADE;
