ALTER TABLE "Memory" ADD COLUMN "keptWith" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- The memories whose earlier words a person may have overruled. The write gate reads them for each write of a machine.
CREATE INDEX "Memory_overruled" ON "Memory" (org, scope)
WHERE revision > 1 AND ("sourceType" = 'person' OR "judgedBy" = 'person');
