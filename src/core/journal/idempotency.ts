/** Remembers each `idempotencyKey` for a day, in a file named by its hash. Use only under the lock. */
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../digest.ts';
import type { ErrorCode } from '../errors.ts';
import { syncFolder } from '../files.ts';
import type { Envelope } from '../results/envelope.ts';
import { DAY } from '../time/zone.ts';
import { appendLine, readLines } from './json-lines.ts';

const KEY_VERSION = 1;

export interface Attempt {
  at: number;
  changeId: string;
  /** `call` is a hash of the arguments, and `policy` of the policy under which the reply was made. */
  call: string;
  policy: string;
  /** Absent if the attempt never reported back. */
  reply?: { summary: string; envelope: Envelope; failure?: { code: ErrorCode; message: string } };
}

export class IdempotencyKeys {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'keys');
  }

  #path(key: string): string {
    return join(this.#folder, `${digest(key)}.jsonl`);
  }

  find(key: string): Attempt | undefined {
    const attempt = readLines<Attempt>(this.#path(key)).at(-1);
    return attempt && attempt.at > Date.now() - DAY ? attempt : undefined;
  }

  save(key: string, attempt: Attempt): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    appendLine(this.#path(key), { version: KEY_VERSION, ...attempt }, true);
    syncFolder(this.#folder);
  }

  forget(key: string): void {
    rmSync(this.#path(key), { force: true });
  }

  expire(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const path = join(this.#folder, name);
      if (statSync(path).mtimeMs < Date.now() - DAY) rmSync(path, { force: true });
    }
  }
}
