-- What is stored so far was derived by the first reader. The next start derives it again.
ALTER TABLE "Installation" ADD COLUMN "reader" INTEGER NOT NULL DEFAULT 1;
