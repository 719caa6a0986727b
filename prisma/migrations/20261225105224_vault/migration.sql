-- AlterTable
ALTER TABLE "Readme" ADD COLUMN     "digest" JSONB,
ADD COLUMN     "digestTries" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "summaryPending" BOOLEAN NOT NULL DEFAULT true;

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
CREATE INDEX "VaultChange_org_version_idx" ON "VaultChange"("org", "version");

-- CreateIndex
CREATE INDEX "VaultFile_org_path_idx" ON "VaultFile"("org", "path");

-- CreateIndex
CREATE INDEX "VaultFile_org_state_idx" ON "VaultFile"("org", "state");

-- CreateIndex
CREATE INDEX "VaultFile_links_idx" ON "VaultFile" USING GIN ("links");

-- CreateIndex
CREATE INDEX "VaultProblem_org_subject_idx" ON "VaultProblem"("org", "subject");
