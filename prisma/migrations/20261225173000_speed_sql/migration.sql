-- Every lookup reads a GIN index's whole list of unmerged entries, and each write looks up its duplicates.
ALTER INDEX "Memory_terms_idx" SET (fastupdate = off);
ALTER INDEX "Memory_lookup_idx" SET (fastupdate = off);
SELECT gin_clean_pending_list('"Memory_terms_idx"'), gin_clean_pending_list('"Memory_lookup_idx"');
