// What a call asks of the helper, and what the helper asks of the stand-in EventKit.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Settings that make the product count, and the function that gives the counts of some work.
 * @param {string} folder
 */
export function trafficMeter(folder) {
  const [traffic, tally] = [join(folder, 'traffic'), join(folder, 'tally')];
  return {
    env: {
      NODE_OPTIONS: `--import ${new URL('count-helper.mjs', import.meta.url)}`,
      BENCH_TRAFFIC: traffic,
      EVENTKIT_STANDIN_TALLY: tally,
    },
    /** @param {() => unknown} work */
    async measure(work) {
      for (const file of [traffic, tally]) writeFileSync(file, '');
      const began = performance.now();
      await work();
      const ms = performance.now() - began;
      const lines = readFileSync(traffic, 'utf8').split('\n').filter(Boolean);
      const ops = lines.filter((line) => /^\D/.test(line));
      const bytes = lines.reduce((sum, line) => sum + (Number(line) || 0), 0);
      return { ops, requests: ops.length, kB: bytes / 1000, objects: statSync(tally).size, ms };
    },
  };
}
