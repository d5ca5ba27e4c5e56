/**
 * Anyone can send a document, so it is read in a worker thread that is stopped at a limit on time or memory.
 * One worker reads one file after another, since starting it costs more than most files do.
 */
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { serialQueue } from '../../../../core/serial-queue.ts';
import type { DocumentAnswer, DocumentRequest } from './types.ts';

const MAX_MILLISECONDS = 15_000;
/** Measured on the whole process, because unpacked streams and WebAssembly's memory lie outside the worker's heap. */
const MAX_GROWTH_BYTES = 256 * 2 ** 20;
/** WebAssembly's memory never shrinks, so a worker that has grown by this much is replaced. */
const MAX_KEPT_BYTES = 128 * 2 ** 20;
const IDLE_MILLISECONDS = 10_000;

interface Reader {
  worker: Worker;
  memoryAtStart: number;
  idleTimer?: NodeJS.Timeout;
}

let current: Reader | undefined;
const inTurn = serialQueue();

function start(): Reader {
  const memoryAtStart = process.memoryUsage.rss();
  const worker = new Worker(join(import.meta.dirname, 'document-worker.js'), {
    resourceLimits: { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 8 },
    // The libraries print warnings, and standard output carries the protocol.
    stdout: true,
    stderr: true,
  });
  const reader = { worker, memoryAtStart };
  worker.on('error', () => void stop(reader)).unref();
  return reader;
}

async function stop(reader: Reader): Promise<void> {
  if (current === reader) current = undefined;
  await reader.worker.terminate();
}

async function readNext(request: DocumentRequest, signal?: AbortSignal): Promise<DocumentAnswer> {
  signal?.throwIfAborted();
  current ??= start();
  const reader = current;
  clearTimeout(reader.idleTimer);
  const deadline = Date.now() + MAX_MILLISECONDS;
  const mostMemory = process.memoryUsage.rss() + MAX_GROWTH_BYTES;
  const limit = new AbortController();
  const watch = setInterval(() => {
    if (Date.now() > deadline || process.memoryUsage.rss() > mostMemory || signal?.aborted) limit.abort();
  }, 20);
  try {
    reader.worker.postMessage(request, [request.bytes.buffer as ArrayBuffer]);
    const [answer] = await once(reader.worker, 'message', { signal: limit.signal });
    if (process.memoryUsage.rss() > reader.memoryAtStart + MAX_KEPT_BYTES) await stop(reader);
    else reader.idleTimer = setTimeout(() => void stop(reader), IDLE_MILLISECONDS).unref();
    return answer;
  } catch {
    await stop(reader);
    signal?.throwIfAborted();
    return { problem: 'complex' };
  } finally {
    clearInterval(watch);
  }
}

/** Takes over `request.bytes`. Throws only when `signal` is aborted. */
export function readDocument(request: DocumentRequest, signal?: AbortSignal): Promise<DocumentAnswer> {
  return inTurn(() => readNext(request, signal));
}
