// Runs one target's cases. A target exports `generate(random)`, and `check(input)`, which throws for a finding.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { generator } from '../../bench/support/random.mjs';

/** Of processor time, so that a busy machine raises no alarm. */
const CASE_MS = 1_000;
const { folder, seed, only, seconds, current } = workerData;
const target = await import(pathToFileURL(join(folder, 'target.js')).href);
const limit = target.CASE_MS ?? CASE_MS;

const end = Date.now() + seconds * 1_000;
let slowest = 0;
for (let index = only || 1; only ? index === only : Date.now() < end; index++) {
  current[0] = index;
  const input = target.generate(
    generator(createHash('sha256').update(`${seed} ${index}`).digest().readUInt32LE()).random,
  );
  if (only) {
    writeFileSync(join(folder, 'case.json'), JSON.stringify(input));
    console.log(`The input is in ${join(folder, 'case.json')}`);
  }
  const began = process.cpuUsage();
  try {
    await target.check(input);
  } catch (error) {
    parentPort.postMessage({ index, message: error.code === 'ERR_ASSERTION' ? error.message : error.stack });
  }
  const ms = process.cpuUsage(began).user / 1_000;
  if (ms > slowest)
    parentPort.postMessage({ index, ms, message: ms > limit ? `It took ${Math.round(ms)} ms.` : undefined });
  slowest = Math.max(slowest, ms);
}
await target.close?.();
