import { defineConfig } from 'vitest/config';
import { packagePath } from '../../../adapters/package-path.js';

// `npm run save-release` is no test. It runs under Vitest to use the tests' servers.
export default defineConfig({
  test: {
    root: packagePath(),
    include: ['test/released/save/main.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 600_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
