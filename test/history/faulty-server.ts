import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, tempFolder } from '../support/product.ts';

/** A server whose next write can be given one of the faults of `faults.mjs`. The caller closes it. */
export async function launchFaulty({ env, args, countsImportRecord }) {
  const file = join(tempFolder(), 'fault.json');
  const arm = (fault) => writeFileSync(file, JSON.stringify(fault));
  arm({});
  const NODE_OPTIONS = `--import ${new URL('faults.mjs', import.meta.url)}`;
  const server = await launch({
    env: { ...env, TEST_FAULT: file, TEST_FAULT_IMPORTS: countsImportRecord && '1', NODE_OPTIONS },
    args,
  });
  const hasStruck = () => JSON.parse(readFileSync(file, 'utf8')).hasStruck === true;
  return {
    ...server,
    hasStruck,
    /** The envelope of a call that must succeed, with the number of its writes to the store. */
    async counted(tool, input) {
      arm({ how: 'count' });
      return { ...(await server.call(tool, input)), writes: JSON.parse(readFileSync(file, 'utf8')).count };
    },
    /** The call's result, if the server lived to give one. */
    stopped(fault, tool, input) {
      arm(fault);
      return server.raw(tool, input).catch(() => undefined);
    },
  };
}

/** Settings that make a server's clock wrong by so many milliseconds, and may make its timers seem to run faster. */
export function withClock(env, offset, speed = 1) {
  const code = `const { now } = Date, elapsed = performance.now.bind(performance);
    Date.now = () => now() + ${offset}; performance.now = () => elapsed() * ${speed};`;
  return { ...env, NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(code)}` };
}
