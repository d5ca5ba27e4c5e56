/**
 * The write lock, shared by all our processes. Each contender creates a file with a unique name, and holds the lock if
 * the folder has no other live file. A killed holder is recognised at once by its process id, and removing its file
 * cannot race with the next holder's. A holder whose heartbeat stops loses its file, and so the lock. The lock never
 * depends on the wall clock, which may be set at any time.
 */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../../digest.ts';
import { AppError, systemCode } from '../../errors.ts';
import { isCancelled, queueWrite } from './queue.ts';

const HEARTBEAT_MS = 2_000;
/**
 * How long a file may go without a heartbeat. Its holder may be suspended, or its process id reused or from another
 * machine or container.
 */
const SILENT_MS = 30_000;
const WAIT_MS = 55_000;

const host = digest(hostname()).slice(0, 8);

/** This process's lock file, while it holds the lock. */
let heldFile: string | undefined;

/** Each contender's last heartbeat, and when this process first saw it. */
type Heartbeats = Map<string, { beat: number; seenAt: number }>;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

function isLive(folder: string, name: string, heartbeats: Heartbeats): boolean {
  const [, itsHost, pid] = /^\w+-(\w+)-(\d+)$/.exec(name) ?? [];
  const path = join(folder, name);
  const beat = pid && statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  // A contender that has just withdrawn may be back under the same name, and must not lose its file.
  if (typeof beat !== 'number') return false;
  const last = heartbeats.get(name);
  const seenAt = last?.beat === beat ? last.seenAt : performance.now();
  heartbeats.set(name, { beat, seenAt });
  const isDead = itsHost === host && (Number(pid) === process.pid || !isRunning(Number(pid)));
  if (!isDead && performance.now() - seenAt < SILENT_MS) return true;
  rmSync(path, { force: true });
  return false;
}

/** The oldest contender keeps its file while it waits and the others withdraw theirs, so nobody starves. */
async function acquire(folder: string, signal?: AbortSignal): Promise<string> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const began = performance.now();
  const heartbeats: Heartbeats = new Map();
  const turn = process.hrtime.bigint().toString(36).padStart(13, '0');
  const mine = `${turn}${randomBytes(3).toString('hex')}-${host}-${process.pid}`;
  const path = join(folder, mine);
  while (!isCancelled(signal) && performance.now() - began < WAIT_MS) {
    writeFileSync(path, '', { mode: 0o600 });
    const others = readdirSync(folder).filter((name) => name !== mine && isLive(folder, name, heartbeats));
    if (others.length === 0) return path;
    if (others.some((name) => name < mine)) rmSync(path, { force: true });
    await sleep(1 + Math.random() * 4);
  }
  rmSync(path, { force: true });
  if (isCancelled(signal)) throw new AppError('cancelled', 'The call was cancelled. Nothing was written.');
  throw new AppError(
    'timeout',
    'Another apple-events-mcp process has been writing for too long. Nothing was written; try again.',
  );
}

export function holdsLock(): boolean {
  return heldFile === undefined || existsSync(heldFile);
}

/** Call before each write: a process that was suspended may have lost the lock, and its plan may be out of date. */
export function checkLock(): void {
  if (holdsLock()) return;
  throw new AppError(
    'conflict',
    'This process was suspended while it wrote, and another took over, so it stopped. Read again, then repeat the change.',
  );
}

export function withLock<Result>(
  home: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  return queueWrite(async () => {
    const path = await acquire(join(home, 'lock'), signal);
    const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
    heldFile = path;
    try {
      return await work();
    } finally {
      heldFile = undefined;
      clearInterval(heartbeat);
      rmSync(path, { force: true });
    }
  });
}
