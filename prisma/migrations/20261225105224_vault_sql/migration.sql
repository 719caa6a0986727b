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
