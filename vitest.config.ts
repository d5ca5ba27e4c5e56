import { defineConfig } from 'vitest/config';
import { jxaAsText } from './scripts/jxa.mjs';

/** These call the source in their own process and change its zone or environment, so each file needs a process of its own. */
const IN_PROCESS = ['test/{caldav,eventkit,faults,ical,macos,time,transfer}/*.test.ts'];

export default defineConfig({
  plugins: [jxaAsText],
  test: {
    globalSetup: 'test/support/build.ts',
    // Much of a test's time is spent waiting for a child process.
    maxWorkers: 4,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: 'built', include: ['test/**/*.test.ts'], exclude: IN_PROCESS, isolate: false, globalSetup: [] },
      },
      { extends: true, test: { name: 'source', include: IN_PROCESS, globalSetup: [] } },
    ],
  },
});
