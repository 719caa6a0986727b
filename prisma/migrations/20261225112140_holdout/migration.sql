-- AlterTable
ALTER TABLE "AgentType" ADD COLUMN     "holdoutExempt" BOOLEAN NOT NULL DEFAULT false,
ALTER COLUMN "provenOnly" SET DEFAULT false;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "corrections" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "heldOut" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "holdoutShare" DOUBLE PRECISION,
ADD COLUMN     "knownErrors" INTEGER NOT NULL DEFAULT 0;
