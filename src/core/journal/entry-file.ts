/** One change's file: its lines, and how they add up to an entry. docs/contributing/journal.md describes the format. */
import { AppError, systemCode } from '../errors.ts';
import {
  type Creation,
  isWellFormed,
  JOURNAL_VERSION,
  type JournalEntry,
  type JournalStep,
  type Outcome,
  type Transition,
} from './entry.ts';
import { type ByteRange, eachLine, readLines } from './json-lines.ts';
import { migrate } from './migrate.ts';

/**
 * An entry's first line. `touchCount` says how many states a later line must give, so that a lost line never turns an
 * update into a create.
 */
interface Intent extends JournalEntry {
  steps: (JournalStep & { touchCount?: number })[];
}

export interface StepLine {
  step: number;
  outcome: Outcome;
  at?: number;
  /** These are laid over the step's transitions, in order. Any further ones are added. */
  after: Transition[];
}

export type EntryLine =
  | Intent
  | StepLine
  | { step: number; creation: number; is: Creation }
  | { skippedFrom: number }
  | { undoneBy: string | null };

/** States beyond this many bytes of an entry stay in its file, and are read again each time that they are wanted. */
const RESIDENT_BYTES = 4 * 2 ** 20;

function overlay(transitions: Transition[], { after }: StepLine): Transition[] {
  return after.map((each, index) => ({ ...transitions[index], ...migrate(each) }));
}

/** Makes the step read its transitions from the file on each access. */
function leaveInFile(step: JournalStep, path: string, range: ByteRange): void {
  const { get, value } = Object.getOwnPropertyDescriptor(step, 'transitions') ?? {};
  Object.defineProperty(step, 'transitions', {
    get: () => readLines<StepLine>(path, range).reduce(overlay, get ? get() : value),
  });
}

function applyLine(entry: JournalEntry, line: EntryLine, path: string, range: ByteRange): void {
  if ('skippedFrom' in line) {
    for (const step of entry.steps.slice(line.skippedFrom)) Object.assign(step, { outcome: 'failed', creations: [] });
  } else if ('undoneBy' in line) {
    entry.undoneBy = line.undoneBy ?? undefined;
  } else if ('step' in line) {
    const [step, next] = entry.steps.slice(line.step, line.step + 2);
    if (!step) return;
    entry.lastAt = ('is' in line ? line.is.at : line.at) ?? entry.lastAt;
    if ('is' in line) {
      step.creations ??= [];
      step.creations[Math.min(line.creation, step.creations.length)] = line.is;
      return;
    }
    step.outcome = line.outcome;
    if (range.to > RESIDENT_BYTES) leaveInFile(step, path, range);
    else step.transitions = overlay(step.transitions, line);
    if (line.outcome === 'unknown') return;
    // The rest of a commit was written by its first step.
    if (next?.sharesCommit) next.creations = step.creations;
    step.creations = undefined;
  }
}

function read(path: string): JournalEntry | undefined {
  let entry: Intent | undefined;
  const unsnapshotted = new Set<number>();
  for (const [line, range] of eachLine<EntryLine>(path)) {
    if (entry) {
      if ('outcome' in line && line.outcome === 'unknown') unsnapshotted.delete(line.step);
      applyLine(entry, line, path, range);
      continue;
    }
    if (!('version' in line)) return undefined;
    if (line.version > JOURNAL_VERSION) {
      throw new AppError(
        'store_error',
        `Change ${line.id} was journalled by a newer release. Upgrade apple-events-mcp to read it.`,
      );
    }
    if (!Array.isArray(line.steps) || !isWellFormed(line)) return undefined;
    entry = line;
    for (const step of entry.steps) step.transitions.forEach(migrate);
    for (const [index, { touchCount }] of entry.steps.entries()) if (touchCount) unsnapshotted.add(index);
  }
  return unsnapshotted.size === 0 ? entry : undefined;
}

/** A file that is damaged or cannot be read, as after a command run with sudo, costs its own entry alone. */
export function readEntry(path: string): JournalEntry | undefined {
  try {
    return read(path);
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EISDIR', 'EIO'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}
