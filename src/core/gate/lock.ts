/**
 * One write at a time, across all our processes. Each contender leaves a file with a unique name and then looks:
 * if no other live one is there, it holds the lock. Unlike a lock that goes stale after a time, a killed holder is
 * known by its process id at once, and clearing its file cannot race with the next holder's.
 */
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../digest.ts';
import { AppError, systemCode } from '../errors.ts';
import { isCancelled, queueWrite } from './write-queue.ts';

const HEARTBEAT_MS = 5_000;
/** For a process id that has been reused, or that belongs to another machine or container. */
const SILENT_MS = 45_000;
const WAIT_MS = 55_000;

const host = digest(hostname()).slice(0, 8);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

function isLive(folder: string, name: string): boolean {
  const [, itsHost, pid] = /^\w+-(\w+)-(\d+)$/.exec(name) ?? [];
  if (!pid) return false;
  const path = join(folder, name);
  const beat = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (beat > Date.now() - SILENT_MS && (itsHost !== host || (Number(pid) !== process.pid && isRunning(Number(pid)))))
    return true;
  // One that has just withdrawn may be back under the same name, and must not lose its file.
  if (beat > 0) rmSync(path, { force: true });
  return false;
}

/** The oldest contender keeps its file while it waits and the others withdraw theirs, so nobody starves. */
async function acquire(folder: string, signal?: AbortSignal): Promise<string> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const began = Date.now();
  const mine = `${began.toString(36)}${randomBytes(3).toString('hex')}-${host}-${process.pid}`;
  const path = join(folder, mine);
  while (!isCancelled(signal) && Date.now() - began < WAIT_MS) {
    writeFileSync(path, '', { mode: 0o600 });
    const others = readdirSync(folder).filter((name) => name !== mine && isLive(folder, name));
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

export function withLock<Result>(
  home: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  return queueWrite(async () => {
    const path = await acquire(join(home, 'lock'), signal);
    const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
    try {
      return await work();
    } finally {
      clearInterval(heartbeat);
      rmSync(path, { force: true });
    }
  });
}
