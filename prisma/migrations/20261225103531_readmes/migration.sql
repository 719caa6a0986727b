-- CreateTable
CREATE TABLE "Readme" (
    "org" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "byPerson" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Readme_pkey" PRIMARY KEY ("org","project")
);
