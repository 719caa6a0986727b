CREATE TABLE "ChangeCount" (
    "id" SERIAL NOT NULL,
    "org" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "ChangeCount_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "ChangeCount_org_idx" ON "ChangeCount"("org");

-- Counts a transaction once. It takes a row that no other transaction holds, or adds one, so writers never wait here.
CREATE FUNCTION count_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  changed text := coalesce(NEW.org, OLD.org);
BEGIN
  IF current_setting('lessonloop.counted', true) = changed THEN RETURN NULL; END IF;
  PERFORM set_config('lessonloop.counted', changed, true);
  UPDATE "ChangeCount" SET count = count + 1
  WHERE id = (SELECT id FROM "ChangeCount" WHERE org = changed LIMIT 1 FOR UPDATE SKIP LOCKED);
  IF NOT FOUND THEN INSERT INTO "ChangeCount" (org, count) VALUES (changed, 1); END IF;
  RETURN NULL;
END $$;

-- The server calls this with all our tables whenever it migrates, so a new table needs no trigger of its own.
-- The tables that are left out change only along with others.
CREATE FUNCTION count_changes_of(tables text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  uncounted regclass;
BEGIN
  FOR uncounted IN
    SELECT c.oid FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'org'
    WHERE c.relname = ANY(tables)
      AND c.relname NOT IN ('ChangeCount', 'Corpus', 'TaskTerms', 'TermCount', 'Tally', 'TallyPart', 'Recount')
      AND pg_table_is_visible(c.oid)
      AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname = 'count_change')
  LOOP
    EXECUTE format('CREATE TRIGGER count_change AFTER INSERT OR UPDATE OR DELETE ON %s
      FOR EACH ROW EXECUTE FUNCTION count_change()', uncounted);
  END LOOP;
END $$;
