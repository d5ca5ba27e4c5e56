// Mutates sample inputs for each parser that we wrote, and checks invariants, time and memory.
// Usage: pnpm fuzz [target|all] [seconds each]. FUZZ_SEED changes the cases, and FUZZ_CASE runs one of them again.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { build } from 'rolldown';
import { jxaAsText } from '../../scripts/jxa.mjs';

const HANG_MS = 20_000;
const root = fileURLToPath(new URL('../..', import.meta.url));
const names = readdirSync(join(root, 'test/fuzz/targets')).map((file) => file.replace('.mjs', ''));
const [wanted = 'all', seconds = 60] = process.argv.slice(2);
if (wanted !== 'all' && !names.includes(wanted)) throw new Error(`Choose a target from: all, ${names.join(', ')}.`);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const only = process.env.FUZZ_CASE && Number(process.env.FUZZ_CASE);

/**
 * A worker, so that a case which hangs or exhausts the heap is reported too.
 * @param {string} name
 */
async function fuzz(name) {
  const folder = join(root, '.build/fuzz', name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await build({
    input: { worker: join(root, 'test/fuzz/worker.mjs'), target: join(root, `test/fuzz/targets/${name}.mjs`) },
    platform: 'node',
    plugins: [jxaAsText],
    external: ['@photostructure/sqlite'],
    output: { dir: folder },
  });
  const current = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(join(folder, 'worker.js'), {
    workerData: { folder, seed, only, seconds: Number(seconds), current },
    resourceLimits: { maxOldGenerationSizeMb: 256 },
  });
  const findings = new Map();
  let slowest = 0;
  const found = ({ index = current[0], message, ms = 0 }) => {
    slowest = Math.max(slowest, ms);
    const kind = message?.split('\n')[0].replace(/\d+/g, '0').slice(0, 100);
    if (!kind || findings.has(kind)) return;
    findings.set(kind, index);
    console.log(`FUZZ_SEED=${seed} FUZZ_CASE=${index} pnpm fuzz ${name}\n  ${message.slice(0, 700)}`);
  };
  let seen = -1;
  const watchdog = setInterval(() => {
    if (current[0] === seen) {
      found({ message: 'It hangs.' });
      worker.terminate();
    }
    seen = current[0];
  }, HANG_MS);
  await new Promise((resolve) => worker.on('message', found).on('error', found).on('exit', resolve));
  clearInterval(watchdog);
  const count = only ? 1 : current[0];
  console.log(`${name}: ${count} cases, the slowest ${Math.round(slowest)} ms; ${findings.size} kinds of finding.`);
  if (findings.size > 0) process.exitCode = 1;
}

for (const name of wanted === 'all' ? names : [wanted]) await fuzz(name);
