import { defineConfig } from 'vitest/config';
import { jxaAsText } from './scripts/jxa.mjs';

/** These call the source in their own process and change its zone or environment, so each file needs a process of its own. */
const IN_PROCESS = ['test/{caldav,eventkit,faults,ical,macos,time,transfer}/*.test.ts'];

/** Only `pnpm test:all` runs these. Each of their features has a test in another file too. */
const EXHAUSTIVE = [
  // Kills, stops at every write, and other faults.
  'test/faults/*',
  'test/history/{every-stop,every-stop-imports,interrupted}.test.ts',
  'test/**/{damage,reported,store-faults,without-database,shortcut-setup}.test.ts',
  // Random cases.
  'test/**/{oracle,differential,properties,random-writes,filled-calls,equivalent-rule,drafts,page-geometry}.test.ts',
  'test/eventkit/undo.test.ts',
  // Every probe for a leak, and every file, example, app or server.
  'test/**/{leaks,hidden-influence,*real-files,examples,every-app,quick-entry,page-in-use}.test.ts',
  'test/caldav/{sync,two-copies,random-meetings,other-servers}.test.ts',
  'test/{contract/self-test,doctor/stores}.test.ts',
  // Packing, compiling and installing.
  'test/{package/install,package/release,eventkit/build}.test.ts',
];
const leftOut = process.env.TEST_ALL === '1' ? [] : EXHAUSTIVE;

export default defineConfig({
  plugins: [jxaAsText],
  test: {
    globalSetup: 'test/support/build.ts',
    // Much of a test's time is spent waiting for a child process.
    maxWorkers: 4,
    reporters: 'minimal',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'built',
          include: ['test/**/*.test.ts'],
          exclude: [...IN_PROCESS, ...leftOut],
          isolate: false,
          globalSetup: [],
        },
      },
      { extends: true, test: { name: 'source', include: IN_PROCESS, exclude: leftOut, globalSetup: [] } },
    ],
  },
});
