-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "wholeId" TEXT;
