-- One table for the items that any queue, batch or playbook could not process.

CREATE TABLE "SetAside" (
    "id" TEXT NOT NULL,
    "org" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "firstAt" TIMESTAMPTZ(3) NOT NULL,
    "lastAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SetAside_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "SetAside_org_name_kind_key" ON "SetAside"("org", "name", "kind");

-- A parked message is tried once more, and set aside if it fails.
DROP INDEX "Outbox_parkedAt_availableAt_idx";
ALTER TABLE "Outbox" DROP COLUMN "parkedAt", DROP COLUMN "lastError";
CREATE INDEX "Outbox_availableAt_idx" ON "Outbox"("availableAt");

-- What is erased, forgotten or reworded is no longer the item that failed. The argument is the column with its name.
CREATE FUNCTION drop_set_aside() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "SetAside" WHERE org = OLD.org AND name = to_jsonb(OLD) ->> TG_ARGV[0];
  RETURN NULL;
END $$;

CREATE TRIGGER drop_set_aside AFTER DELETE ON "Task" FOR EACH ROW EXECUTE FUNCTION drop_set_aside('id');
CREATE TRIGGER drop_set_aside AFTER DELETE ON "Corpus" FOR EACH ROW EXECUTE FUNCTION drop_set_aside('name');
CREATE TRIGGER drop_set_aside AFTER UPDATE OF revision, status, "erasedAt" ON "Memory"
FOR EACH ROW EXECUTE FUNCTION drop_set_aside('id');
