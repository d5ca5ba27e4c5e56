// Options, clocks and scratch folders for every benchmark.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export { generator } from './random.mjs';

export const SEED = Number(process.env.BENCH_SEED ?? 1);

const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A folder that is removed when the process ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, 'data-'));
}

/** @param {() => unknown} work */
export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * The median of each measure, taken turn by turn so that a busy moment costs all alike.
 * @param {number} rounds
 * @param {((round: number) => Promise<number>)[]} measures
 */
export async function inTurns(rounds, ...measures) {
  /** @type {number[][]} */
  const values = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) values[index]?.push(await measure(round));
  }
  return values.map(median);
}

/**
 * From /proc, so on Linux only.
 * @param {number} pid
 */
export function usageOf(pid) {
  if (process.platform !== 'linux') return { peakMiB: Number.NaN, memoryMiB: Number.NaN, openFiles: Number.NaN };
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  /** @param {string} name */
  const mebibytes = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
  return {
    peakMiB: mebibytes('VmHWM'),
    memoryMiB: mebibytes('VmRSS'),
    openFiles: readdirSync(`/proc/${pid}/fd`).length,
  };
}

/** @param {number} value */
export function shown(value) {
  return value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

/**
 * Prints the head of a Markdown table, and gives the function that prints a row.
 * @param {string} title
 * @param {string[]} headings
 */
export function table(title, headings) {
  /** @param {(string | number)[]} cells */
  const row = (...cells) =>
    console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? shown(cell) : cell)).join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(...headings);
  console.log(`|${'---|'.repeat(headings.length)}`);
  return row;
}

/** @param {string} title */
export function ratioTable(title) {
  const row = table(title, ['Measure', 'Against', 'Ours', 'Ratio', 'Target']);
  /** @type {(measure: string, against: number, ours: number, target: number) => void} */
  return (measure, against, ours, target) => {
    const ratio = ours / against;
    row(measure, against, ours, ratio.toPrecision(2), `${target}${ratio <= target ? '' : ', missed'}`);
  };
}

/**
 * Gives the function that races a call against bare SQL. The call's budget is `factor` times the query plus 3 ms.
 * `prepare` is not timed, and gives both sides their input for the round.
 * @param {string} title
 * @param {number} factor
 */
export function sqlTable(title, factor) {
  const row = table(title, ['Call', 'SQL, ms', 'Ours, ms', `Share of ${factor} × SQL + 3 ms`]);
  /** @type {(name: string, race: { prepare?(round: number): any, bare(input: any): unknown, ours(input: any): unknown }) => Promise<void>} */
  return async (name, { prepare, bare, ours }) => {
    let input;
    const [sql = 0, own = 0] = await inTurns(
      41,
      (round) => {
        input = prepare?.(round);
        return timed(() => bare(input));
      },
      () => timed(() => ours(input)),
    );
    const share = own / (factor * sql + 3);
    row(name, sql, own, `${share.toFixed(2)}${share <= 1 ? '' : ', missed'}`);
  };
}
