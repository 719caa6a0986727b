CREATE TABLE "Tally" (
  "org" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "key" JSONB NOT NULL,
  "sums" DECIMAL[],
  CONSTRAINT "Tally_pkey" PRIMARY KEY ("org", "name", "key")
);

CREATE TABLE "TallyPart" (
  "org" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "subjectId" TEXT NOT NULL,
  "key" JSONB NOT NULL,
  "sums" DECIMAL[],
  "arrival" INTEGER NOT NULL,
  CONSTRAINT "TallyPart_pkey" PRIMARY KEY ("org", "subjectId", "name", "key")
);

CREATE TABLE "Recount" (
  "id" BIGSERIAL NOT NULL,
  "org" TEXT NOT NULL,
  "subject" TEXT NOT NULL CHECK ("subject" IN ('task', 'memory')),
  "subjectId" TEXT NOT NULL,
  CONSTRAINT "Recount_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "Recount_org_subject_id_idx" ON "Recount" ("org", "subject", "id");

-- Each of these lets one read of the overview stop after the rows that it shows.
CREATE INDEX "Tally_commonest_failures" ON "Tally"
  (org, (key ->> 'work'), (sums[1]) DESC, (sums[2]) DESC, (key ->> 'project'), (key ->> 'family')) WHERE name = 'failures';
CREATE INDEX "Tally_finished" ON "Tally" (org, (key -> 'met')) WHERE name = 'finished';
CREATE INDEX "TallyPart_failures" ON "TallyPart" (org, key, arrival DESC) WHERE name = 'failures';
CREATE INDEX "Memory_about_errors" ON "Memory" (org, "taskCount" DESC, id)
  WHERE status IN ('trial', 'proven', 'enforced') AND scope LIKE 'project:%' AND signature !~ '^(habit|baseline|journal):';
CREATE INDEX "Memory_scanned" ON "Memory" (org) WHERE "sourceType" = 'repository';
CREATE INDEX "Task_org_imported_project_startedAt_idx" ON "Task" ("org", "imported", "project", "startedAt");
CREATE INDEX "Task_drawn" ON "Task" (org, arrival) WHERE "holdoutShare" IS NOT NULL;
CREATE INDEX "Task_parts" ON "Task" (org, "wholeId") WHERE "wholeId" IS NOT NULL;
CREATE INDEX "Tombstone_signatures" ON "Tombstone" (org, signature) WHERE signature IS NOT NULL;
CREATE INDEX "VaultFile_conflicts" ON "VaultFile" (org) WHERE "showsConflict";

CREATE FUNCTION recount_task() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  task "Task" := coalesce(NEW, OLD);
BEGIN
  INSERT INTO "Recount" (org, subject, "subjectId")
  SELECT task.org, 'task', id FROM unnest(ARRAY[task.id, task."wholeId"]) id WHERE id IS NOT NULL;
  IF TG_OP <> 'UPDATE' THEN
    INSERT INTO "Recount" (org, subject, "subjectId")
    SELECT task.org, 'memory', "memoryId" FROM "Source" WHERE type = 'task' AND ref = task.id;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER recount AFTER INSERT OR DELETE ON "Task" FOR EACH ROW EXECUTE FUNCTION recount_task();
-- Each action updates its task, whose own counts are in no tally until it has ended.
CREATE TRIGGER recount_changed AFTER UPDATE ON "Task" FOR EACH ROW
WHEN ((OLD.status, OLD.project, OLD."endedAt") IS DISTINCT FROM (NEW.status, NEW.project, NEW."endedAt")
  OR NEW."endedAt" IS NOT NULL OR NEW."wholeId" IS NOT NULL)
EXECUTE FUNCTION recount_task();

CREATE FUNCTION recount_its_task() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Recount" (org, subject, "subjectId")
  SELECT DISTINCT org, 'task', id FROM (VALUES (OLD.org, OLD."taskId"), (NEW.org, NEW."taskId")) task(org, id)
  WHERE id IS NOT NULL;
  RETURN NULL;
END $$;

CREATE TRIGGER recount_added AFTER INSERT ON "Action" FOR EACH ROW
WHEN (NEW.signature IS NOT NULL) EXECUTE FUNCTION recount_its_task();
CREATE TRIGGER recount_removed AFTER DELETE ON "Action" FOR EACH ROW
WHEN (OLD.signature IS NOT NULL) EXECUTE FUNCTION recount_its_task();
CREATE TRIGGER recount_changed AFTER UPDATE OF "taskId", signature, reading ON "Action"
FOR EACH ROW EXECUTE FUNCTION recount_its_task();
CREATE TRIGGER recount AFTER INSERT OR DELETE OR UPDATE OF "taskId", signature, family, detail ON "Observation"
FOR EACH ROW EXECUTE FUNCTION recount_its_task();
CREATE TRIGGER recount AFTER INSERT OR DELETE OR UPDATE OF "taskId", "memoryId", "createdAt" ON "Delivery"
FOR EACH ROW EXECUTE FUNCTION recount_its_task();

CREATE FUNCTION recount_result() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Recount" (org, subject, "subjectId")
  SELECT org, 'task', coalesce(NEW."taskId", OLD."taskId") FROM "Memory" WHERE id = coalesce(NEW."memoryId", OLD."memoryId");
  RETURN NULL;
END $$;

CREATE TRIGGER recount AFTER INSERT OR DELETE OR UPDATE OF result ON "MemoryResult"
FOR EACH ROW EXECUTE FUNCTION recount_result();

CREATE FUNCTION recount_memory() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Recount" (org, subject, "subjectId") VALUES (coalesce(NEW.org, OLD.org), 'memory', coalesce(NEW.id, OLD.id));
  IF TG_OP = 'UPDATE' AND (OLD.scope, OLD.kind) <> (NEW.scope, NEW.kind) THEN
    INSERT INTO "Recount" (org, subject, "subjectId")
    SELECT DISTINCT org, 'task', "taskId" FROM "Delivery" WHERE "memoryId" = NEW.id AND "taskId" IS NOT NULL;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER recount AFTER INSERT OR DELETE OR UPDATE OF status, scope, kind, "createdAt" ON "Memory"
FOR EACH ROW EXECUTE FUNCTION recount_memory();

CREATE FUNCTION recount_source() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Recount" (org, subject, "subjectId")
  SELECT org, 'memory', id FROM "Memory" WHERE id IN (OLD."memoryId", NEW."memoryId") AND 'task' IN (OLD.type, NEW.type);
  RETURN NULL;
END $$;

CREATE TRIGGER recount AFTER INSERT OR DELETE OR UPDATE OF "memoryId", ref ON "Source"
FOR EACH ROW EXECUTE FUNCTION recount_source();

INSERT INTO "Recount" (org, subject, "subjectId")
SELECT org, 'task', id FROM "Task" UNION ALL SELECT org, 'memory', id FROM "Memory";
