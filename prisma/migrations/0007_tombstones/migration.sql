-- The defaults describe what 0.1.0 wrote.
ALTER TABLE "Tombstone"
  ADD COLUMN "reader" INTEGER NOT NULL DEFAULT 1,
  ADD COLUMN "keyed" BOOLEAN NOT NULL DEFAULT false;
