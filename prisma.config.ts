import { defineConfig } from 'prisma/config';

export default defineConfig({
  schema: 'prisma',
  migrations: { path: 'prisma/migrations' },
  // Only `prisma migrate` connects; generating the client needs no database.
  datasource: { url: process.env.LESSONLOOP_DATABASE_URL ?? 'postgresql://localhost/lessonloop' },
});
