ALTER TABLE "Installation" ADD COLUMN "tombstoneKey" BYTEA;

ALTER TABLE "Memory" ADD COLUMN "expiredDeliveries" INTEGER NOT NULL DEFAULT 0;

-- 0.1.0 left an unkeyed hash of the text in an erased memory's row.
UPDATE "Memory" SET "textHash" = '' WHERE "erasedAt" IS NOT NULL;

CREATE TABLE "Scrub" (
    "id" SERIAL NOT NULL,

    CONSTRAINT "Scrub_pkey" PRIMARY KEY ("id")
);

-- What 0.1.0 erased is still in the database's files.
INSERT INTO "Scrub" SELECT FROM "Installation";

ALTER TABLE "MemoryResult" ADD COLUMN "counts" BOOLEAN NOT NULL DEFAULT true;

-- A merged memory holds the results of its twins, whose deliveries stay with them.
UPDATE "MemoryResult" r SET "counts" = false WHERE r.actor NOT LIKE 'playbook:%' AND NOT EXISTS (
  SELECT FROM "Delivery" d
  JOIN "Memory" m ON m.id = d."memoryId" AND r."memoryId" IN (m.id, m."mergedInto")
  JOIN "Task" t ON t.org = d.org AND t.id = d."taskId" AND t."actionCount" + t."attemptCount" > 0
  WHERE d."taskId" = r."taskId" AND d.org = (SELECT org FROM "Memory" WHERE id = r."memoryId"));

CREATE INDEX "MemoryResult_uncounted" ON "MemoryResult" ("taskId") WHERE NOT "counts";
