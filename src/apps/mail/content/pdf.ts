/** A PDF's text. Anyone can send one, so it is read in a worker thread with bounds on its time and memory. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Context } from '../../../core/tools/definition.ts';
import type { PdfAnswer } from './pdf-worker.ts';

const MAX_MILLISECONDS = 15_000;
const MAX_HEAP_MIB = 256;
/** Unpacked streams lie outside the heap, where the worker's own limit does not reach. */
const MAX_GROWTH_BYTES = 512 * 2 ** 20;

export async function pdfText(bytes: Buffer, { signal }: Context): Promise<PdfAnswer | { problem: 'complex' }> {
  const worker = new Worker(join(import.meta.dirname, 'pdf-worker.js'), {
    workerData: new Uint8Array(bytes),
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
    // The library prints warnings, and standard output carries the protocol.
    stdout: true,
    stderr: true,
  });
  const deadline = Date.now() + MAX_MILLISECONDS;
  const mostMemory = process.memoryUsage.rss() + MAX_GROWTH_BYTES;
  const watch = setInterval(() => {
    if (Date.now() > deadline || process.memoryUsage.rss() > mostMemory || signal?.aborted) void worker.terminate();
  }, 50);
  try {
    return await new Promise((resolve) => {
      const giveUp = (): void => resolve({ problem: 'complex' });
      worker.once('message', resolve).once('error', giveUp).once('exit', giveUp);
    });
  } finally {
    clearInterval(watch);
    void worker.terminate();
  }
}
