/** Working out what interrupted steps left behind: those of a change, and those of earlier attempts to undo it. */
import {
  type JournalEntry,
  type JournalStep,
  type Move,
  type Transition,
  transitionsOf,
} from '../../../core/journal/entry.ts';
import type { Interruption, UndoState } from '../../../core/journal/history-adapter.ts';
import { MINUTE } from '../../../core/time/zone.ts';
import type { History } from '../visible.ts';

/** How long after a change last recorded progress one of its writes may still land. */
const LANDING_MS = 2 * MINUTE;
/**
 * Store time stamps are in whole seconds, so something made this shortly before a step could pass for the step's own.
 */
const JUST_BEFORE_MS = 5_000;

export interface InterruptedWork extends Pick<UndoState, 'interruptions' | 'undoInterruptions' | 'remapping'> {
  /** Things that the steps added, or deleted unasked, as the transitions that they would have recorded. */
  transitions: Map<JournalStep, Transition[]>;
  moves: Move[];
}

/** What the journal's other changes did to things, by subject and present id. */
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
      if (id >= entry.id && !before && (!other.undoes || other.undoes === entry.undoes)) made.add(key);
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

/** Undos of a change that failed or were interrupted, since it was last in force. Oldest first. */
export function unfinishedUndos(history: History, { id }: JournalEntry): JournalEntry[] {
  const undos: JournalEntry[] = [];
  for (let index = history.rows.length - 1; (history.rows[index]?.id ?? id) > id; index--) {
    const row = history.rows[index];
    const undo = row?.undoes === id ? history.journal.read(row.id) : undefined;
    if (undo?.undoneBy) break;
    if (undo) undos.unshift(undo);
  }
  return undos;
}

/** Reminders that may have gone with a parent, where the step was stopped before it could say which did. */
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

export async function findLeftovers(
  history: History,
  change: JournalEntry,
  undos: JournalEntry[],
): Promise<InterruptedWork> {
  const [interruptions, transitions] = [new Map<JournalStep, Interruption>(), new Map<JournalStep, Transition[]>()];
  const [moves, aliases]: [Move[], Move[]] = [[], []];
  const undoInterruptions: Interruption[] = [];
  const found = new Set<string>();
  for (const entry of [change, ...undos]) {
    const unknown = entry.steps.filter(({ outcome }) => outcome === 'unknown');
    if (unknown.length === 0) continue;
    const neighbours = neighboursOf(history, entry);
    const existedBefore = (subject: string, id: string): boolean =>
      found.has(id) || neighbours.existedBefore(subject, id);
    // An undo stopped at its first unknown step. The change itself may have run any of them before a power cut.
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
