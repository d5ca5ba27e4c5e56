/** Working out what interrupted steps left behind: those of a change, and those of earlier attempts to undo it. */
import {
  type IdChange,
  type JournalEntry,
  type JournalStep,
  type Transition,
  transitionsOf,
  undoneChanges,
} from '../../../core/journal/entry.ts';
import type { Interruption, UndoState } from '../../../core/journal/history-adapter.ts';
import { LANDING_MS } from '../../../stores/write-timing.ts';
import type { History } from '../visible.ts';

/**
 * Store time stamps are in whole seconds, so something made this shortly before a step could pass for the step's own.
 */
const JUST_BEFORE_MS = 5_000;

export interface InterruptedWork extends Pick<UndoState, 'interruptions' | 'undoInterruptions' | 'remapping'> {
  /** Things that the steps added, or deleted unasked, as the transitions that they would have recorded. */
  transitions: Map<JournalStep, Transition[]>;
  moves: IdChange[];
}

/**
 * What the journal's other changes did, so that their work is not taken for an interrupted step's. Say a create of
 * "Milk" was killed at 14:05:00, and the user repeated it at 14:05:20. The second "Milk" fits the first one's
 * description, but the journal shows that the later change made it. An item that an undo brought back does not count as
 * made elsewhere, unless that undo was another attempt at the same one as `entry`.
 */
function neighboursOf(history: History, entry: JournalEntry): Omit<Interruption, 'step' | 'until'> {
  const keyOf = (subject: string, id: string): string => `${subject} ${history.remapping.follow(subject, id)}`;
  const [made, justBefore] = [new Set<string>(), new Set<string>()];
  const later = new Map<string, { stand: boolean; until: number }>();
  for (const { id, at } of history.rows.toReversed()) {
    if (id < entry.id && at < entry.at - JUST_BEFORE_MS) break;
    const other = id === entry.id ? entry : history.journal.read(id);
    if (!other) continue;
    for (const { transition, step } of transitionsOf(other)) {
      const { subject, before, after } = transition;
      const state = after ?? before;
      if (!state || step.outcome === 'failed') continue;
      const key = keyOf(subject, state.ref.id);
      if (id <= entry.id) justBefore.add(key);
      if (
        id >= entry.id &&
        !before &&
        (!other.undoes || undoneChanges(other).some((each) => undoneChanges(entry).includes(each)))
      )
        made.add(key);
      if (id <= entry.id) continue;
      const { stand = false, until = (other.lastAt ?? other.at) + LANDING_MS } = later.get(key) ?? {};
      later.set(key, { stand: stand || !(other.undoes || other.undoneBy), until });
    }
  }
  return {
    wasMadeElsewhere: (subject, id) => made.has(keyOf(subject, id)),
    existedBefore: (subject, id) => justBefore.has(keyOf(subject, id)),
    laterWrites: (subject, id) => later.get(keyOf(subject, id)) ?? { stand: false, until: 0 },
  };
}

/** The attempts to undo any of these changes that failed or were interrupted, since it was last in force. Oldest first. */
export function unfinishedUndos(history: History, changes: JournalEntry[]): JournalEntry[] {
  const open = new Set(changes.map(({ id }) => id));
  const oldest = [...open].sort()[0] ?? '';
  const undos: JournalEntry[] = [];
  for (const row of history.rows.toReversed()) {
    if (row.id <= oldest || open.size === 0) break;
    // An undo of several changes is indexed by the newest of them.
    const undo = row.undoes && row.undoes >= oldest ? history.journal.read(row.id) : undefined;
    const ours = undo ? undoneChanges(undo).filter((id) => open.has(id)) : [];
    if (undo?.undoneBy) for (const id of ours) open.delete(id);
    else if (undo && ours.length > 0) undos.unshift(undo);
  }
  return undos;
}

/**
 * Where earlier attempts to undo these same changes stopped. The next one must go on from there. Say it had restored a
 * series, and then put back its lesson of 9 March. The series is no longer as the first of those steps left it, so
 * planning that step again would take the second for somebody's edit.
 */
export function positionReached(changes: JournalEntry[], attempts: JournalEntry[]): number {
  const ids = changes.map(({ id }) => id).join();
  const stops = attempts
    .filter((attempt) => undoneChanges(attempt).join() === ids)
    .map(({ steps }) => (steps.find(({ outcome }) => outcome !== 'applied') ?? steps.at(-1))?.position ?? 0);
  return Math.max(0, ...stops);
}

/**
 * Without Full Disk Access, subtasks are known only by comparing the list before and after their parent's delete. If the
 * step was stopped in between, the journal holds the whole list from before. Once the parent is seen to be gone, every
 * reminder of that list that is gone too, and that no later change accounts for, counts as deleted with it.
 */
async function alsoDeleted(
  history: History,
  entry: JournalEntry,
  { step, laterWrites }: Interruption,
): Promise<Transition[]> {
  const isGone = async (transition?: Transition): Promise<boolean> => {
    if (!transition?.before || laterWrites(transition.subject, transition.before.ref.id).stand) return false;
    const id = history.remapping.follow(transition.subject, transition.before.ref.id);
    return (await (await history.adapters(transition.subject))?.isGone?.(transition, id)) === true;
  };
  const atRisk = history.journal.atRisk(entry.id);
  if (atRisk.length === 0 || !(await isGone(step.transitions.at(-1)))) return [];
  const named = new Set(Array.from(transitionsOf(entry), ({ transition }) => transition.before?.ref.id));
  const gone: Transition[] = [];
  for (const transition of atRisk) {
    if (!named.has(transition.before?.ref.id) && (await isGone(transition))) gone.push(transition);
    named.add(transition.before?.ref.id);
  }
  return gone;
}

/**
 * Looks in the store for what the interrupted steps of a change, and of earlier attempts to undo it, made or moved
 * without recording it. Say an undo was bringing back a deleted event, and was killed just after the store had created
 * it. The next attempt finds that event, takes it for the deleted one under a new id, and does not make a second.
 */
export async function findLeftovers(
  history: History,
  change: JournalEntry,
  undos: JournalEntry[],
): Promise<InterruptedWork> {
  const [interruptions, transitions] = [new Map<JournalStep, Interruption>(), new Map<JournalStep, Transition[]>()];
  const [moves, aliases]: [IdChange[], IdChange[]] = [[], []];
  const undoInterruptions: Interruption[] = [];
  const found = new Set<string>();
  for (const entry of [change, ...undos]) {
    const unknown = entry.steps.filter(({ outcome }) => outcome === 'unknown');
    if (unknown.length === 0) continue;
    const neighbours = neighboursOf(history, entry);
    const existedBefore = (subject: string, id: string): boolean =>
      found.has(id) || neighbours.existedBefore(subject, id);
    // Every step is `unknown` until it reports back, so an undo that was killed ran only the first of those. For the
    // change itself all are looked at, since a power cut can lose the lines that said that later steps had run.
    for (const step of entry === change ? unknown : unknown.slice(0, 1)) {
      const interruption = { ...neighbours, existedBefore, step, until: (entry.lastAt ?? entry.at) + LANDING_MS };
      if (entry === change) interruptions.set(step, interruption);
      else undoInterruptions.push(interruption);
      const left = step === unknown[0] && entry === change ? await alsoDeleted(history, entry, interruption) : [];
      for (const [index, creation] of (step.creations ?? []).entries()) {
        const { subject, store, origin } = creation;
        const { added, move, alias } =
          (await (await history.adapters(subject))?.findRemains?.(creation, interruption)) ?? {};
        if (move) moves.push(move);
        if (alias) aliases.push(alias);
        if (!added || found.has(added.ref.id)) continue;
        found.add(added.ref.id);
        // What an earlier attempt brought back is kept, and this undo carries on with it.
        const revived = entry !== change && index === 0 ? step.revives : undefined;
        if (revived?.id === added.ref.id) continue;
        if (revived && revived.occurrence === undefined)
          moves.push({ subject, from: { id: revived.id }, to: added.ref });
        else left.push({ subject, store, origin, after: added });
      }
      if (left.length > 0) transitions.set(step, left);
    }
  }
  const all = [...moves, ...aliases];
  const remapping = all.length > 0 ? history.remapping.with(all, change.id) : history.remapping;
  return { interruptions, undoInterruptions, transitions, moves, remapping };
}
