/** The journal's changes in order, with just enough of each to count those that a reader may see. */
import type { AppName } from '../settings/policy.ts';
import { type JournalEntry, type Move, statesOf } from './entry.ts';
import { IdRemapping } from './id-remapping.ts';

/** A state that a change holds, or a thing that it may have created. */
type Mention = [subject: string, origin: string, id: string, collectionId?: string];

/** A change as the index holds it: ids, and no text of any item. */
export interface ChangeSummary {
  id: string;
  at: number;
  keepDays: number;
  app?: AppName;
  undoes?: string;
  /** Absent if the entry could not be read. */
  mentions?: Mention[];
  moves?: Move[];
}

/**
 * What a reader sees or does not see as a whole: a collection or, where there is none to go by, one state of one
 * change.
 */
export interface VisibilityUnit {
  number: number;
  subject: string;
  origin: string;
  collectionId?: string;
  row?: ChangeRow;
}

interface Thing {
  latest: VisibilityUnit;
}

export interface ChangeRow extends ChangeSummary {
  /** For each mention, the unit that held the thing then. `thing.latest` is the unit that holds it now. */
  sightings: { unit: VisibilityUnit; thing: Thing }[];
}

/** In `mentions` the states come first, in the order of `statesOf`. */
export function summarizeChange(entry: JournalEntry, moves: Move[]): ChangeSummary {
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
  readonly rows: ChangeRow[] = [];
  /** The ids of the changes whose entries could not be read. */
  readonly unread: string[] = [];
  readonly units: VisibilityUnit[] = [];
  /** Goes up when a thing is seen in another unit, which may hide or show its earlier changes. */
  revision = 0;
  readonly remapping = new IdRemapping();
  /** Units by collection id, which several subjects or stores could share. */
  readonly #collections = new Map<string | undefined, VisibilityUnit[]>();
  /** Things by subject, then by id. */
  readonly #things = new Map<string, Map<string, Thing>>();

  constructor(summaries: ChangeSummary[] = []) {
    for (const summary of summaries) this.add(summary);
  }

  add({ id, at, keepDays, app, undoes, mentions, moves }: ChangeSummary): void {
    const row: ChangeRow = { id, at, keepDays, app, undoes, mentions, moves, sightings: [] };
    for (const move of moves ?? []) {
      this.remapping.add(move, id);
      const things = this.#thingsOf(move.subject);
      const thing = move.from.occurrence === undefined && things.get(move.from.id);
      if (thing) things.set(move.to.id, thing);
    }
    // A change that deletes a collection is judged by the name that it had, which only the entry holds.
    const isInCollections = mentions?.every((mention) => mention[3] !== undefined);
    for (const mention of mentions ?? []) {
      const unit = isInCollections ? this.#collection(mention) : this.#newUnit(mention, row);
      const things = this.#thingsOf(unit.subject);
      const thing = things.get(mention[2]) ?? { latest: unit };
      if (thing.latest !== unit) this.revision++;
      thing.latest = unit;
      things.set(mention[2], thing);
      row.sightings.push({ unit, thing });
    }
    if (!mentions) this.unread.push(id);
    this.rows.push(row);
  }

  #thingsOf(subject: string): Map<string, Thing> {
    const things = this.#things.get(subject) ?? new Map();
    this.#things.set(subject, things);
    return things;
  }

  #collection(mention: Mention): VisibilityUnit {
    const namesakes = this.#collections.get(mention[3]) ?? [];
    const known = namesakes.find(({ subject, origin }) => subject === mention[0] && origin === mention[1]);
    if (known) return known;
    const unit = this.#newUnit(mention);
    this.#collections.set(mention[3], [...namesakes, unit]);
    return unit;
  }

  #newUnit([subject, origin, , collectionId]: Mention, row?: ChangeRow): VisibilityUnit {
    const unit = { number: this.units.length, subject, origin, collectionId, row };
    this.units.push(unit);
    return unit;
  }
}
