-- AlterTable
ALTER TABLE "Token" ADD COLUMN     "parentId" TEXT;
