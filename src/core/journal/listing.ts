/** The journal's changes in order, with just enough of each to count those that a reader may see. */
import type { AppName } from '../settings/policy.ts';
import { type JournalEntry, type Move, statesOf } from './entry.ts';
import { IdRemapping } from './id-remapping.ts';

/** A state that a change holds, or a thing that it may have created. */
type Mention = [subject: string, origin: string, id: string, collectionId?: string];

/** A change as the index holds it: ids, and no text of any item. */
export interface Summary {
  id: string;
  at: number;
  keepDays: number;
  app?: AppName;
  undoes?: string;
  /** Absent if the entry could not be read. */
  mentions?: Mention[];
  moves?: Move[];
}

/** What a reader may or may not see: a collection, or where there is none to go by, one state of one change. */
export interface Place {
  number: number;
  subject: string;
  origin: string;
  collectionId?: string;
  row?: Row;
}

export interface Row extends Summary {
  /** For each mention, where the thing was then, and where it was last seen. */
  sightings: { place: Place; thing: { latest: Place } }[];
}

/** The states come first, in the order of `statesOf`. */
export function summarize(entry: JournalEntry, moves: Move[]): Summary {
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

export class Listing {
  /** Oldest first. */
  readonly rows: Row[] = [];
  readonly places: Place[] = [];
  readonly remapping = new IdRemapping();
  readonly #collections = new Map<string, Place>();
  readonly #things = new Map<string, { latest: Place }>();

  constructor(summaries: Summary[] = []) {
    for (const summary of summaries) this.add(summary);
  }

  add(summary: Summary): void {
    const { id, mentions = [], moves = [] } = summary;
    const row: Row = Object.assign(summary, { sightings: [] });
    // A change that deletes a collection is judged by the name that it had, which only the entry holds.
    const isPlaced = mentions.every((mention) => mention[3] !== undefined);
    const keys = new Map<string, string>();
    for (const move of moves) {
      this.remapping.add(move, id);
      if (move.from.occurrence === undefined)
        keys.set(`${move.subject} ${move.to.id}`, `${move.subject} ${move.from.id}`);
    }
    for (const [subject, origin, thingId, collectionId] of mentions) {
      const place = this.#place(subject, origin, collectionId, isPlaced ? undefined : row);
      const key = `${subject} ${thingId}`;
      const thing = this.#things.get(keys.get(key) ?? key) ?? { latest: place };
      thing.latest = place;
      this.#things.set(key, thing);
      row.sightings.push({ place, thing });
    }
    this.rows.push(row);
  }

  #place(subject: string, origin: string, collectionId: string | undefined, row: Row | undefined): Place {
    const key = `${subject} ${origin} ${collectionId}`;
    let place = row ? undefined : this.#collections.get(key);
    if (!place) {
      place = { number: this.places.length, subject, origin, collectionId, row };
      this.places.push(place);
      if (!row) this.#collections.set(key, place);
    }
    return place;
  }
}
