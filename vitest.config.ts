import { defineConfig } from 'vitest/config';

// These run processes of their own on the embedded database, so a run on PostgreSQL would only repeat them.
const embeddedOnly = process.env.LESSONLOOP_TEST_DATABASE_URL ? ['test/cli/**'] : [];

export default defineConfig({
  test: {
    // Files share their worker's server, since starting one takes longer than most files do.
    isolate: false,
    maxWorkers: 2,
    // These bound a hang. No test measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: 'domain', include: ['test/domain/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'system',
          include: ['test/**/*.test.ts'],
          exclude: ['test/domain/**', ...embeddedOnly],
          globalSetup: 'test/support/global-setup.ts',
        },
      },
    ],
  },
});
