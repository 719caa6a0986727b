-- What Prisma's schema cannot say: triggers, partial indexes and the settings of indexes.

-- These keep the derived tables of search.prisma in step with "Memory" and "Task".

-- Adds a document to a corpus (step 1) or takes it out (step -1). A term that no document has leaves no row.
CREATE FUNCTION count_terms(in_org text, in_corpus text, in_terms text[], step int) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Corpus" AS c (org, name, documents, terms)
  VALUES (in_org, in_corpus, step, step * coalesce(cardinality(in_terms), 0))
  ON CONFLICT (org, name) DO UPDATE SET documents = c.documents + step, terms = c.terms + excluded.terms;
  INSERT INTO "TermCount" AS t (org, term, corpus, documents)
  SELECT DISTINCT in_org, term, in_corpus, step FROM unnest(in_terms) AS term
  ON CONFLICT (org, term, corpus) DO UPDATE SET documents = t.documents + step;
  IF step < 0 THEN
    DELETE FROM "TermCount" WHERE org = in_org AND term = ANY(in_terms) AND corpus = in_corpus AND documents <= 0;
    DELETE FROM "Corpus" WHERE org = in_org AND name = in_corpus AND documents <= 0;
  END IF;
END $$;

CREATE FUNCTION index_memory() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  was_live boolean := TG_OP <> 'INSERT' AND OLD.status IN ('trial', 'proven', 'enforced');
  is_live boolean := TG_OP <> 'DELETE' AND NEW.status IN ('trial', 'proven', 'enforced');
BEGIN
  IF NEW.scope LIKE 'project:%' THEN
    UPDATE "HotIndex" SET pending = true WHERE org = NEW.org AND project = substr(NEW.scope, 9) AND NOT pending;
  END IF;
  IF was_live = is_live AND (OLD.scope, OLD.key, OLD.title, OLD.text, OLD.terms)
      IS NOT DISTINCT FROM (NEW.scope, NEW.key, NEW.title, NEW.text, NEW.terms) THEN
    RETURN NULL;
  END IF;
  IF was_live THEN
    PERFORM count_terms(OLD.org, OLD.scope, OLD.terms, -1);
    DELETE FROM "Embedding" WHERE "memoryId" = OLD.id;
  END IF;
  IF is_live THEN
    PERFORM count_terms(NEW.org, NEW.scope, NEW.terms, 1);
    INSERT INTO "Embedding" ("memoryId", org, scope, digest)
    VALUES (NEW.id, NEW.org, NEW.scope, hashtextextended(concat_ws(E'\n', NEW.key, NEW.title, NEW.text), 0)::text);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER index_memory AFTER INSERT OR UPDATE OR DELETE ON "Memory"
FOR EACH ROW EXECUTE FUNCTION index_memory();

CREATE FUNCTION index_task() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    INSERT INTO "TaskTerms" (org, "taskId", project, terms) VALUES (NEW.org, NEW.id, NEW.project, '{}');
    UPDATE "HotIndex" SET pending = true WHERE org = NEW.org AND project = NEW.project AND NOT pending;
  ELSIF TG_OP = 'DELETE' THEN
    DELETE FROM "TaskTerms" WHERE org = OLD.org AND "taskId" = OLD.id;
  ELSIF (OLD.title, OLD.description, OLD.summary, OLD."attemptCount")
      IS DISTINCT FROM (NEW.title, NEW.description, NEW.summary, NEW."attemptCount") THEN
    UPDATE "TaskTerms" SET pending = true WHERE org = NEW.org AND "taskId" = NEW.id;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER index_task AFTER INSERT OR UPDATE OF title, description, summary, "attemptCount" OR DELETE ON "Task"
FOR EACH ROW EXECUTE FUNCTION index_task();

CREATE FUNCTION count_task_terms() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(OLD.terms) > 0 THEN PERFORM count_terms(OLD.org, 'tasks:' || OLD.project, OLD.terms, -1); END IF;
  IF cardinality(NEW.terms) > 0 THEN PERFORM count_terms(NEW.org, 'tasks:' || NEW.project, NEW.terms, 1); END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER count_task_terms AFTER UPDATE OF terms OR DELETE ON "TaskTerms"
FOR EACH ROW EXECUTE FUNCTION count_task_terms();

-- Every lookup reads a GIN index's whole list of unmerged entries, which may reach 4 MB by default.
ALTER INDEX "Memory_terms_idx" SET (fastupdate = off);
ALTER INDEX "Memory_lookup_idx" SET (fastupdate = off);
ALTER INDEX "TaskTerms_terms_idx" SET (gin_pending_list_limit = 128);

-- What a context holds whatever the task's title, found without reading a whole scope.
CREATE INDEX "Memory_standing" ON "Memory" (org, scope)
WHERE kind = 'preference' OR kind = 'summary' OR status = 'enforced';
CREATE INDEX "Memory_established" ON "Memory" (org, scope, "taskCount" DESC, "updatedAt" DESC)
WHERE kind = 'insight' AND (status = 'proven' OR status = 'trial' AND "taskCount" > 1);
CREATE INDEX "Memory_limited" ON "Memory" (org, scope)
WHERE cardinality(paths) + cardinality(operations) + cardinality(stages) > 0;
CREATE INDEX "Memory_shared_hot" ON "Memory" (org, scope) WHERE "sourceType" = 'shared' AND 'hot' = ANY(tags);

-- Whatever changes a memory or a README leaves word for the vault, in the same transaction.
CREATE FUNCTION vault_memory_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "VaultChange" (org, subject) VALUES (NEW.org, NEW.id)
  ON CONFLICT (org, subject) DO UPDATE SET version = EXCLUDED.version;
  RETURN NULL;
END $$;

CREATE TRIGGER vault_change
AFTER INSERT OR UPDATE OF revision, status, contested, scope, citations, paths, "erasedAt" ON "Memory"
FOR EACH ROW EXECUTE FUNCTION vault_memory_changed();

CREATE FUNCTION vault_readme_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "VaultChange" (org, subject) VALUES (NEW.org, 'readme:' || NEW.project)
  ON CONFLICT (org, subject) DO UPDATE SET version = EXCLUDED.version;
  RETURN NULL;
END $$;

CREATE TRIGGER vault_change AFTER INSERT OR UPDATE OF text ON "Readme"
FOR EACH ROW EXECUTE FUNCTION vault_readme_changed();

-- Finds what else a task taught, for the links between notes.
CREATE INDEX "Source_task_idx" ON "Source" (ref) WHERE type = 'task';
