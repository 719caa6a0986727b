import { defineConfig } from 'vitest/config';
import type { ProjectConfig } from 'vitest/node';
import { builtCode } from './test/support/built-code.js';
import { LongestFirst } from './test/support/longest-first.js';

// A run on PostgreSQL would only repeat these.
const embeddedOnly = process.env.LESSONLOOP_TEST_DATABASE_URL
  ? [
      // They start servers of their own, on the embedded database.
      'test/cli/**',
      'test/set-aside/full-disk.test.ts',
      // They test what stands in front of the services, whose queries other files run.
      'test/{clients,dashboard,mcp}/**',
      'test/api/openapi.test.ts',
      'test/hooks/{history,placement,server-away}.test.ts',
      'test/production/secrets.test.ts',
      'test/reflection/{agent-model,evidence,model}.test.ts',
      'test/set-aside/awkward-text.test.ts',
      'test/repository/{changed-identity,identity}.test.ts',
      'test/rules/commands.test.ts',
    ]
  : [];
const needsModel = process.env.LESSONLOOP_TEST_MODEL_URL ? [] : ['test/reflection/real-model.test.ts'];

// A project that extended the root would also take its `maxWorkers`, which the command line could then not change.
const project = (test: ProjectConfig) => ({
  plugins: [builtCode],
  test: {
    // Files share their worker's server, since starting one takes longer than most files do.
    isolate: false,
    // Fewer, larger collections of short-lived garbage.
    execArgv: ['--max-semi-space-size=64'],
    // These bound a hang. No test measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    ...test,
  },
});

export default defineConfig({
  test: {
    // One more than a small machine's cores, since each often waits for a timer or a retry.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    projects: [
      project({ name: 'domain', include: ['test/domain/**/*.test.ts'] }),
      project({
        name: 'system',
        include: ['test/**/*.test.ts'],
        exclude: ['test/domain/**', ...embeddedOnly, ...needsModel],
        globalSetup: 'test/support/global-setup.ts',
      }),
    ],
  },
});
