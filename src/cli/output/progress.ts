/** Shows on a terminal that long work is under way, and leaves nothing behind. */
const QUIET_MS = 700;
const TICK_MS = 100;
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';

export async function withProgress<Result>(
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work(() => {});
  const began = Date.now();
  let count = '';
  let isShown = false;
  const timer = setInterval(() => {
    const elapsed = Date.now() - began;
    if (elapsed < QUIET_MS) return;
    isShown = true;
    process.stderr.write(`${CLEAR_LINE}Working… ${count}${Math.floor(elapsed / 1000)} s`);
  }, TICK_MS);
  try {
    return await work((done, total) => {
      const filled = '█'.repeat(Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / Math.max(total, 1))));
      count = `${filled.padEnd(BAR_WIDTH, '░')} ${done} of ${total}, `;
    });
  } finally {
    clearInterval(timer);
    if (isShown) process.stderr.write(CLEAR_LINE);
  }
}
