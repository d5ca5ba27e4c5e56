import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from './requires.ts';

const WHAT_IT_TESTS = {
  Swift: 'the EventKit helper and the grant (scripts/get-swift.sh installs it on Debian)',
  Radicale: 'CalDAV against a real server',
  Cyrus: 'invitations between users of a real server (scripts/get-cyrus.sh installs it on Debian)',
  Chromium: 'the week view',
};

function reportSkips(scratch) {
  const file = join(scratch, 'missing');
  if (!existsSync(file)) return;
  console.log('Tests were skipped, because this machine lacks:');
  for (const what of new Set(readFileSync(file, 'utf8').trim().split('\n').sort()))
    console.log(`  ${what}${WHAT_IT_TESTS[what] ? `, for ${WHAT_IT_TESTS[what]}` : ''}`);
}

/** Each run tests a bundle of its own, and keeps its files in a folder that goes with it. */
export default function setup() {
  const bundle = mkdtempSync(join(projectRoot, 'dist-test-'));
  const scratch = mkdtempSync(join(tmpdir(), 'aem-'));
  const remove = () => {
    // Coverage is mapped back to the source through the bundle, after the run.
    for (const folder of process.env.NODE_V8_COVERAGE ? [scratch] : [bundle, scratch])
      rmSync(folder, { recursive: true, force: true });
  };
  try {
    execFileSync(process.execPath, [join(projectRoot, 'scripts/build.mjs'), bundle], { stdio: 'inherit' });
  } catch (error) {
    remove();
    throw error;
  }
  process.env.TEST_BUNDLE = join(bundle, 'index.js');
  process.env.TEST_SCRATCH = scratch;
  return () => {
    reportSkips(scratch);
    remove();
  };
}
