-- CreateTable
CREATE TABLE "ErasedTask" (
    "org" TEXT NOT NULL,
    "idHash" TEXT NOT NULL,

    CONSTRAINT "ErasedTask_pkey" PRIMARY KEY ("org","idHash")
);
