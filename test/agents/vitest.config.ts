import { defineConfig } from 'vitest/config';
import { packagePath } from '../../adapters/package-path.js';

// These need the real agents and a network namespace, so they are apart from `npm test`. `.ci/agents.sh` runs them.
export default defineConfig({
  test: {
    root: packagePath(),
    include: ['test/agents/*.real.ts'],
    maxWorkers: 2,
    // These bound a hang. No test measures speed.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 120_000, interval: 200 } },
  },
});
