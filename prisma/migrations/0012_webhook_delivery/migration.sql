-- Temporal now keeps the tries and waits of a delivery.
ALTER TABLE "Notice" DROP COLUMN "tries", DROP COLUMN "availableAt";

ALTER TABLE "Outbox" DROP CONSTRAINT "Outbox_topic_check", ADD CONSTRAINT "Outbox_topic_check"
  CHECK ("topic" IN ('task', 'import', 'proposal', 'improver', 'webhook', 'run', 'early-run', 'organisation'));
