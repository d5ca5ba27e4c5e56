/**
 * The journal: one file a change, shared by every server and the command line. A file's first line is the intent,
 * on disk before the store is touched; later lines say how each step ended. Write only under the lock.
 */

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, systemCode } from '../errors.ts';
import { syncFolder } from '../files.ts';
import { DAY } from '../time/zone.ts';
import { isWellFormed, JOURNAL_VERSION, type JournalEntry, type Move, type Outcome, type Transition } from './entry.ts';
import { appendLine, readLines } from './lines.ts';

export interface StepEnd {
  step: number;
  outcome: Outcome;
  /** In the order of the intent's transitions; any further ones were created. */
  after?: Omit<Transition, 'before'>[];
}

type Line =
  | (JournalEntry & { version: number; keepDays: number })
  | StepEnd
  | { skippedFrom: number }
  | { undoneBy: string | null };

export type RecordedMove = Move & { change: string };

const CHANGE_ID = /^[0-9a-z]{9}[0-9a-f]{4}$/;
const MOVES = '.moves';

let lastStamp = 0;

/** Ids sort by time and say when they were made, so listing opens no file. */
export function newChangeId(): string {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return lastStamp.toString(36).padStart(9, '0') + randomBytes(2).toString('hex');
}

export function timeOfChange(name: string): number {
  return Number.parseInt(name.slice(0, 9), 36);
}

function applyLine(entry: JournalEntry, line: Line): void {
  if ('skippedFrom' in line) {
    for (const step of entry.steps.slice(line.skippedFrom)) step.outcome = 'failed';
  } else if ('step' in line) {
    const step = entry.steps[line.step];
    if (!step) return;
    step.outcome = line.outcome;
    step.transitions =
      line.after?.map((after, index) => ({ ...step.transitions[index], ...after })) ?? step.transitions;
  } else {
    entry.undoneBy = line.undoneBy ?? undefined;
  }
}

/** One file that cannot be read, as after a command run with sudo, costs its own entry alone. */
function linesIfReadable(path: string): Line[] {
  try {
    return readLines(path);
  } catch (error) {
    if (['EACCES', 'EISDIR', 'EIO'].includes(systemCode(error) ?? '')) return [];
    throw error;
  }
}

export class Journal {
  readonly #folder: string;
  readonly #days: number;

  constructor(home: string, days: number) {
    this.#folder = join(home, 'journal');
    this.#days = days;
  }

  #path(id: string, kind = ''): string {
    return join(this.#folder, `${id}${kind}.jsonl`);
  }

  #files(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder) : [];
  }

  #isLive(name: string, days = this.#days): boolean {
    return timeOfChange(name) > Date.now() - days * DAY;
  }

  #append(id: string, line: Line, durable: boolean): void {
    appendLine(this.#path(id), line, durable);
  }

  begin(entry: JournalEntry): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#append(entry.id, { version: JOURNAL_VERSION, keepDays: this.#days, ...entry }, true);
    syncFolder(this.#folder);
  }

  endStep(id: string, end: StepEnd, isLast: boolean): void {
    this.#append(id, end, isLast);
  }

  skipFrom(id: string, step: number): void {
    this.#append(id, { skippedFrom: step }, true);
  }

  /** Kept beside the entry, so that following an id reads only the few changes that gave new ones. */
  addMoves(id: string, moves: Move[]): void {
    for (const move of moves) appendLine(this.#path(id, MOVES), move, true);
  }

  /** Undoing an undo puts its change back in force, and so on down the chain. */
  markUndone(id: string, by: string): void {
    let undoneBy: string | null = by;
    for (let entry = this.read(id); entry; entry = entry.undoes ? this.read(entry.undoes) : undefined) {
      this.#append(entry.id, { undoneBy }, true);
      undoneBy = undoneBy ? null : entry.id;
    }
  }

  /** Newest first. */
  ids(): string[] {
    const ids = this.#files().map((name) => name.replace(/\.jsonl$/, ''));
    return ids
      .filter((id) => CHANGE_ID.test(id) && this.#isLive(id))
      .sort()
      .reverse();
  }

  /** Differs whenever an entry's file does, and costs a fraction of reading it. */
  stampOf(id: string): string {
    const stats = statSync(`${this.#folder}/${id}.jsonl`, { throwIfNoEntry: false });
    return `${stats?.size} ${stats?.ctimeMs}`;
  }

  /** Nothing for an entry whose intent was torn: the store was not touched. */
  read(id: string): JournalEntry | undefined {
    if (!CHANGE_ID.test(id) || !this.#isLive(id)) return undefined;
    const [entry, ...lines] = linesIfReadable(this.#path(id));
    if (!entry || !('version' in entry)) return undefined;
    if (entry.version !== JOURNAL_VERSION) {
      throw new AppError(
        'store_error',
        `Change ${id} was journalled by a newer release. Upgrade apple-events-mcp to read it.`,
      );
    }
    if (!isWellFormed(entry)) return undefined;
    for (const line of lines) applyLine(entry, line);
    return entry;
  }

  /** Oldest first. */
  moves(): RecordedMove[] {
    const changes = this.#files().flatMap((name) =>
      name.endsWith(`${MOVES}.jsonl`) ? name.slice(0, name.indexOf('.')) : [],
    );
    return changes
      .sort()
      .flatMap((change) => readLines<Move>(this.#path(change, MOVES)).map((move) => ({ ...move, change })));
  }

  /** Another client may have been promised a longer history, so an entry also stays for as long as its writer said. */
  expire(): void {
    for (const name of this.#files()) {
      const [id = ''] = name.split('.');
      if (!CHANGE_ID.test(id) || this.#isLive(id)) continue;
      const [first] = linesIfReadable(this.#path(id));
      if (!first || !('keepDays' in first) || !this.#isLive(id, first.keepDays))
        rmSync(join(this.#folder, name), { force: true });
    }
  }
}
