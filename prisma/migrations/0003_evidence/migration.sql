-- Actions carry a verdict and all their diagnostics, and lessons their triggers and fix.

ALTER TABLE "Task" ADD COLUMN "openFailures" JSONB NOT NULL DEFAULT '{}', ADD COLUMN "knownIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

ALTER TABLE "Action" ADD COLUMN "verdict" TEXT, ADD COLUMN "reading" JSONB NOT NULL DEFAULT '{}', ADD COLUMN "excerpts" JSONB;
UPDATE "Action" SET "reading" = jsonb_build_object('diagnostics', jsonb_build_array(jsonb_build_object(
  'cause', cause, 'signature', signature, 'family', signature, 'message', excerpt, 'subject', subject, 'files', '[]'::jsonb)))
WHERE cause IS NOT NULL;
ALTER TABLE "Action" DROP COLUMN "cause", DROP COLUMN "subject";

ALTER TABLE "Conversation" ADD COLUMN "blankAt" TIMESTAMPTZ(3);

ALTER TABLE "Memory" ADD COLUMN "triggers" TEXT[] DEFAULT ARRAY[]::TEXT[], ADD COLUMN "fix" JSONB, ADD COLUMN "cost" INTEGER;
CREATE INDEX "Memory_triggered" ON "Memory" (org, scope) WHERE cardinality(triggers) > 0;

ALTER TABLE "Source" ADD COLUMN "proves" BOOLEAN NOT NULL DEFAULT true;

-- Observations are derived from actions, which are kept at least as long. The next reflection reads those afresh.
UPDATE "Task" t SET "reflectionPending" = true
WHERE EXISTS (SELECT 1 FROM "Observation" o WHERE o.org = t.org AND o."taskId" = t.id);
DELETE FROM "Observation";
ALTER TABLE "Observation" ADD COLUMN "family" TEXT NOT NULL, ADD COLUMN "distilled" BOOLEAN NOT NULL DEFAULT false;
DROP INDEX "Observation_org_signature_project_idx";
CREATE INDEX "Observation_org_family_project_idx" ON "Observation"("org", "family", "project");
