import { defineConfig } from 'vitest/config';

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
          exclude: ['test/domain/**'],
          globalSetup: 'test/support/global-setup.ts',
        },
      },
    ],
  },
});
