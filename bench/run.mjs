// Usage: pnpm bench [name [its arguments]]. With no name, every benchmark but the load test.
// BENCH_SEED changes the generated data, and BENCH_BUNDLE names another build.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import { SEED } from './support/measure.mjs';

const names = readdirSync(new URL('.', import.meta.url)).flatMap(
  (file) => /^(?!run\.)(.+)\.mjs$/.exec(file)?.[1] ?? [],
);
const [wanted, ...args] = process.argv.slice(2);
if (wanted && !names.includes(wanted)) {
  console.error(`There is no benchmark "${wanted}". Choose from: ${names.join(', ')}.`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`Seed ${SEED}; Node ${process.versions.node} on ${process.platform}; ${machine}.`);
for (const name of wanted ? [wanted] : names.filter((each) => each !== 'load')) {
  const script = fileURLToPath(new URL(`${name}.mjs`, import.meta.url));
  if (spawnSync(process.execPath, [script, ...args], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
