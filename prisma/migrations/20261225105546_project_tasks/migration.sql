-- CreateIndex
CREATE INDEX "Task_org_project_endedAt_idx" ON "Task"("org", "project", "endedAt");
