import { defineConfig } from 'vitest/config';
import { packagePath } from '../../adapters/package-path.js';

// These need Chromium, so they are apart from `npm test`, which needs only Node.
export default defineConfig({
  test: {
    root: packagePath(),
    include: ['test/dashboard/*.browser.ts'],
    globalSetup: 'test/support/global-setup.ts',
    isolate: false,
    maxWorkers: 1,
    testTimeout: 300_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
