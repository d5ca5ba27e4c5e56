/** Copies of calendars on disk, so that a new process downloads only what has changed. Losing one costs only time. */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../core/errors.ts';
import { writeAtomically } from '../../core/files.ts';
import type { StoredResource } from './download.ts';

export interface CachedCalendar {
  /** The calendar's tag, and its sync token, when the items were last brought up to date. */
  tag?: string;
  token?: string;
  items: Map<string, StoredResource>;
}

const VERSION = 1;

export class Cache {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  load(id: string): CachedCalendar | undefined {
    try {
      const { version, tag, token, items } = JSON.parse(readFileSync(join(this.#folder, `${id}.json`), 'utf8'));
      return version === VERSION && Array.isArray(items) ? { tag, token, items: new Map(items) } : undefined;
    } catch {
      return undefined;
    }
  }

  save(id: string, { tag, token, items }: CachedCalendar): void {
    this.#ifPossible(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeAtomically(
        join(this.#folder, `${id}.json`),
        JSON.stringify({ version: VERSION, tag, token, items: [...items] }),
      );
    });
  }

  keepOnly(ids: string[]): void {
    this.#ifPossible(() => {
      for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
        if (!ids.some((id) => name.startsWith(`${id}.`))) rmSync(join(this.#folder, name), { force: true });
      }
    });
  }

  #ifPossible(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!systemCode(error)) throw error;
    }
  }
}
