import { defineConfig } from 'vitest/config';
import { jxaAsText } from './scripts/jxa.mjs';

export default defineConfig({
  plugins: [jxaAsText],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Most of a test's time is spent waiting for a child process.
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
