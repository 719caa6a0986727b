-- CreateTable
CREATE TABLE "Conversation" (
    "org" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "aliases" TEXT[],
    "titled" BOOLEAN NOT NULL DEFAULT false,
    "owed" TEXT NOT NULL DEFAULT 'nothing',
    "toldAt" TIMESTAMPTZ(3),
    "paths" TEXT[],
    "withheldIds" TEXT[],
    "promptAt" TIMESTAMPTZ(3),
    "promptPosition" INTEGER NOT NULL DEFAULT 0,
    "correctionId" TEXT,
    "displacedIds" TEXT[],
    "correctionAge" INTEGER NOT NULL DEFAULT 0,
    "stumbled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("org","taskId")
);

-- CreateIndex
CREATE INDEX "Conversation_aliases_idx" ON "Conversation" USING GIN ("aliases");
