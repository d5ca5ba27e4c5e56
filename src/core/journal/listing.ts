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

interface Thing {
  latest: Place;
}

export interface Row extends Summary {
  /** For each mention, where the thing was then, and where it was last seen. */
  sightings: { place: Place; thing: Thing }[];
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
  /** The ids of the changes whose entries could not be read. */
  readonly unread: string[] = [];
  readonly places: Place[] = [];
  /** Goes up when a thing is seen in a new place, which may hide or show its earlier changes. */
  revision = 0;
  readonly remapping = new IdRemapping();
  /** By id, which several subjects or stores could share. */
  readonly #collections = new Map<string | undefined, Place[]>();
  /** By subject, then id. */
  readonly #things = new Map<string, Map<string, Thing>>();

  constructor(summaries: Summary[] = []) {
    for (const summary of summaries) this.add(summary);
  }

  add({ id, at, keepDays, app, undoes, mentions, moves }: Summary): void {
    const row: Row = { id, at, keepDays, app, undoes, mentions, moves, sightings: [] };
    for (const move of moves ?? []) {
      this.remapping.add(move, id);
      const things = this.#thingsOf(move.subject);
      const thing = move.from.occurrence === undefined && things.get(move.from.id);
      if (thing) things.set(move.to.id, thing);
    }
    // A change that deletes a collection is judged by the name that it had, which only the entry holds.
    const isPlaced = mentions?.every((mention) => mention[3] !== undefined);
    for (const mention of mentions ?? []) {
      const place = isPlaced ? this.#collection(mention) : this.#newPlace(mention, row);
      const things = this.#thingsOf(place.subject);
      const thing = things.get(mention[2]) ?? { latest: place };
      if (thing.latest !== place) this.revision++;
      thing.latest = place;
      things.set(mention[2], thing);
      row.sightings.push({ place, thing });
    }
    if (!mentions) this.unread.push(id);
    this.rows.push(row);
  }

  #thingsOf(subject: string): Map<string, Thing> {
    const things = this.#things.get(subject) ?? new Map();
    this.#things.set(subject, things);
    return things;
  }

  #collection(mention: Mention): Place {
    const namesakes = this.#collections.get(mention[3]) ?? [];
    const known = namesakes.find(({ subject, origin }) => subject === mention[0] && origin === mention[1]);
    if (known) return known;
    const place = this.#newPlace(mention);
    this.#collections.set(mention[3], [...namesakes, place]);
    return place;
  }

  #newPlace([subject, origin, , collectionId]: Mention, row?: Row): Place {
    const place = { number: this.places.length, subject, origin, collectionId, row };
    this.places.push(place);
    return place;
  }
}
