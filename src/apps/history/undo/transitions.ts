/** The transitions that an undo takes back, in the order in which it must. */
import { canonical } from '../../../core/digest.ts';
import { AppError } from '../../../core/errors.ts';
import {
  type JournalEntry,
  type JournalStep,
  occurrencesOverlap,
  type Ref,
  type Transition,
  transitionsOf,
} from '../../../core/journal/entry.ts';
import type { History } from '../visible.ts';
import type { InterruptedWork } from './interrupted.ts';

export interface Recorded {
  entry: JournalEntry;
  step: JournalStep;
  transition: Transition;
  /** Its place among the transitions of several changes. */
  position?: number;
}

/** One change's transitions, last first. They come one at a time, as a large entry reads its states from its file. */
export function* backwards(entry: JournalEntry, { transitions: leftovers }: InterruptedWork): Generator<Recorded> {
  const deleted = new Set<string>();
  for (const step of entry.steps.toReversed()) {
    if (step.outcome === 'failed') continue;
    for (const transition of [...step.transitions, ...(leftovers.get(step) ?? [])].reverse()) {
      const { subject, before, after } = transition;
      // A subtask that went with its parent is recorded twice if the same call named it too.
      if (step.verb === 'delete' && subject === 'reminder' && before && !after) {
        if (deleted.has(before.ref.id)) continue;
        deleted.add(before.ref.id);
      }
      if (before || after) yield { entry, step, transition };
    }
  }
}

function refOf({ before, after }: Transition): Ref {
  return (after ?? before)?.ref ?? { id: '' };
}

/** Whether both are about the same occurrence, or both about the whole item, and hold the same optional parts of it. */
function isSameScope(earlier: Recorded, later: Recorded): boolean {
  const [left, found] = [earlier.transition.after?.ref, later.transition.before?.ref];
  return Boolean(left && found) && canonical({ ...left, id: '' }) === canonical({ ...found, id: '' });
}

function changedMeanwhileError(earlier: Recorded, later: Recorded): AppError {
  return new AppError(
    'conflict',
    `Something else changed the same ${earlier.transition.subject} after change ${earlier.entry.id}. Nothing was undone. If history lists that change, add its id. Otherwise undo ${later.entry.id} alone.`,
  );
}

/** Throws unless the later transition found the thing as the earlier one had left it. */
async function requireUnbroken(history: History, earlier: Recorded, later: Recorded): Promise<void> {
  const [{ subject, after: left }, { before: found }] = [earlier.transition, later.transition];
  if (!left || !found || canonical(left) === canonical(found)) return;
  const adapter = await history.adapters(subject);
  // The states of a note hold only the piece that was replaced, so two that differ show no edit in between.
  if (!adapter?.isUnchanged) {
    throw new AppError(
      'conflict',
      `Changes ${later.entry.id} and ${earlier.entry.id} are to the same ${subject}, and cannot be undone together. Nothing was undone. Undo them one at a time, in that order.`,
    );
  }
  if (!adapter.isUnchanged(left, found)) throw changedMeanwhileError(earlier, later);
}

/**
 * Whether a later change that is still in force, and not among `chosen`, wrote the same thing. The states of a series
 * and of one of its occurrences cannot be compared, so this asks the journal.
 */
function isOvertaken({ rows, journal, remapping }: History, earlier: Recorded, chosen: JournalEntry[]): boolean {
  const { id, occurrence } = refOf(earlier.transition);
  const { subject } = earlier.transition;
  const isSameThing = (itsSubject: string, itsId: string): boolean =>
    itsSubject === subject && remapping.follow(subject, itsId) === remapping.follow(subject, id);
  return rows.some((row) => {
    if (row.id <= earlier.entry.id || row.undoes || chosen.some((each) => each.id === row.id)) return false;
    const other = row.mentions?.some(([its, , itsId]) => isSameThing(its, itsId)) ? journal.read(row.id) : undefined;
    if (!other || other.undoneBy) return false;
    return [...transitionsOf(other)].some(({ step, transition }) => {
      const ref = refOf(transition);
      return (
        step.outcome !== 'failed' &&
        isSameThing(transition.subject, ref.id) &&
        occurrencesOverlap(ref.occurrence, occurrence)
      );
    });
  });
}

/**
 * Lists and calendars come back before any item can need them, and are deleted after their items have left. So bringing
 * one back has turn -1, deleting one has turn 1, and everything else has turn 0.
 */
function turnOf({ transition: { subject, before, after } }: Recorded): number {
  if (subject !== 'list' && subject !== 'calendar') return 0;
  return before ? (after ? 0 : -1) : 1;
}

/**
 * The transitions of several changes, newest first. Successive ones of the same thing become one: if a title went from
 * A to B and then to C, it is put back from C to A with a single write.
 */
export async function combined(history: History, entries: JournalEntry[], work: InterruptedWork): Promise<Recorded[]> {
  const all = new Set<Recorded>();
  /** For each thing, the transitions so far. Those of a series' occurrences count as the series'. */
  const ofThing = new Map<string, Recorded[]>();
  for (const earlier of entries.flatMap((entry) => [...backwards(entry, work)])) {
    const { subject, origin, before } = earlier.transition;
    const { id, occurrence } = refOf(earlier.transition);
    const key = `${subject} ${origin} ${work.remapping.follow(subject, id)}`;
    const others = ofThing.get(key) ?? [];
    const later = others.findLast((each) => occurrencesOverlap(refOf(each.transition).occurrence, occurrence));
    const isOfOtherChange = later !== undefined && later.entry !== earlier.entry;
    if (!isOfOtherChange || !isSameScope(earlier, later)) {
      if (isOfOtherChange && isOvertaken(history, earlier, entries)) throw changedMeanwhileError(earlier, later);
      all.add(earlier);
      ofThing.set(key, [...others, earlier]);
      continue;
    }
    await requireUnbroken(history, earlier, later);
    later.transition = { ...later.transition, before };
    // What was created is deleted at the turn of its creation, after whatever was made under it.
    if (!before && all.delete(later)) all.add(later);
  }
  return [...all]
    .filter(({ transition }) => transition.before ?? transition.after)
    .sort((a, b) => turnOf(a) - turnOf(b))
    .map((each, position) => ({ ...each, position }));
}
