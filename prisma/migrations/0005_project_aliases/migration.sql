CREATE TABLE "ProjectAlias" (
  "org" TEXT NOT NULL,
  "alias" TEXT NOT NULL,
  "project" TEXT NOT NULL,
  CONSTRAINT "ProjectAlias_pkey" PRIMARY KEY ("org", "alias")
);

ALTER TABLE "Task" ADD COLUMN "forkIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

CREATE INDEX "Action_org_id_idx" ON "Action" ("org", "id");
