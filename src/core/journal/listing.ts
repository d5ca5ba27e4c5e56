/** The journal's changes in order, with just enough of each to count those that a reader may see. */
import type { AppName } from '../settings/policy.ts';
import { type IdChange, type JournalEntry, statesOf } from './entry.ts';
import { IdRemapping } from './id-remapping.ts';

/** A state that a change holds, or a thing that it may have created. */
export type Mention = [subject: string, origin: string, id: string, collectionId?: string];

/** A change as the index holds it: ids, and no text of any item. */
export interface ChangeSummary {
  id: string;
  at: number;
  keepDays: number;
  app?: AppName;
  undoes?: string;
  /** Absent if the entry could not be read. */
  mentions?: Mention[];
  moves?: IdChange[];
}

/** In `mentions` the states come first, in the order of `statesOf`. */
export function summarizeChange(entry: JournalEntry, moves: IdChange[]): ChangeSummary {
  const mentions: Mention[] = [];
  for (const { transition, state } of statesOf(entry)) {
    const mention: Mention = [transition.subject, transition.origin, state.ref.id];
    if (state.item) mention.push(state.item.collectionId);
    mentions.push(mention);
  }
  for (const { subject, origin, id, collectionId, from } of entry.steps.flatMap((step) => step.creations ?? []))
    if (!from) mentions.push([subject, origin, id ?? entry.id, collectionId ?? '']);
  const { id, at, keepDays, app, undoes } = entry;
  return { id, at, keepDays, app, undoes, mentions, moves: moves.length > 0 ? moves : undefined };
}

export class ChangeListing {
  /** Oldest first. */
  readonly rows: ChangeSummary[] = [];
  readonly remapping = new IdRemapping();

  constructor(summaries: ChangeSummary[] = []) {
    for (const summary of summaries) this.add(summary);
  }

  add(summary: ChangeSummary): void {
    for (const move of summary.moves ?? []) this.remapping.add(move, summary.id);
    this.rows.push(summary);
  }
}
