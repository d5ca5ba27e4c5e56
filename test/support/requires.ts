import { appendFileSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Files that real apps wrote. They are under other licences, so they stay outside the project. */
export const realFiles = join(projectRoot, '../shared/data');

export function onPath(program) {
  return process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** For `describe.skipIf`: notes what is missing for the end of the run, and with CI=true fails instead. */
export function missing(what, isPresent) {
  if (isPresent) return false;
  if (process.env.CI === 'true') throw new Error(`${what} is missing, and with CI=true a skip is a failure.`);
  appendFileSync(join(process.env.TEST_SCRATCH, 'missing'), `${what}\n`);
  return true;
}
