-- With the scope beside the terms, a search reads no other scope's holders of a word.
DROP INDEX "Memory_terms_idx";
CREATE INDEX "Memory_terms" ON "Memory" USING gin (terms, (ARRAY[scope])) WITH (fastupdate = off);

-- A vector's signs are a 32nd of its size, so this index alone gives a whole scope's in a few pages.
ALTER TABLE "Embedding" ADD COLUMN "signs" varbit GENERATED ALWAYS AS (binary_quantize(vector)) STORED;
DROP INDEX "Embedding_org_scope_idx";
CREATE INDEX "Embedding_signs" ON "Embedding" (org, scope) INCLUDE (space, signs, "memoryId");

-- A delivery that has no task is in no tally.
DROP TRIGGER recount ON "Delivery";
CREATE TRIGGER recount_added AFTER INSERT ON "Delivery" FOR EACH ROW
WHEN (NEW."taskId" IS NOT NULL) EXECUTE FUNCTION recount_its_task();
CREATE TRIGGER recount AFTER DELETE OR UPDATE OF "taskId", "memoryId", "createdAt" ON "Delivery"
FOR EACH ROW EXECUTE FUNCTION recount_its_task();
