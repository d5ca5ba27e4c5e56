/** The journal as one reader may see it. */

import { notFound } from '../../core/errors.ts';
import { type JournalEntry, statesOf } from '../../core/journal/entry.ts';
import type { IdRemapping } from '../../core/journal/id-remapping.ts';
import { Journal } from '../../core/journal/journal.ts';
import type { ChangeSummary, Mention } from '../../core/journal/listing.ts';
import { expiredCount } from '../../core/journal/retention.ts';
import { isShortId, shortId } from '../../core/short-id.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type AdapterLookup, adaptersFor, appOfSubject } from './adapters.ts';

/** One mention of a thing, by its place in a change. */
interface Sighting {
  change: ChangeSummary;
  place: number;
}

/** For each mention of each change, where that thing was last seen, even if it has had a new id since. */
function lastSightings(changes: ChangeSummary[]): Map<ChangeSummary, { last: Sighting }[]> {
  const things = new Map<string, { last: Sighting }>();
  const sighted = (change: ChangeSummary): { last: Sighting }[] => {
    for (const { subject, from, to } of change.moves ?? []) {
      const thing = from.occurrence === undefined && things.get(`${subject} ${from.id}`);
      if (thing) things.set(`${subject} ${to.id}`, thing);
    }
    return (change.mentions ?? []).map(([subject, , id], place) => {
      const thing = Object.assign(things.get(`${subject} ${id}`) ?? {}, { last: { change, place } });
      things.set(`${subject} ${id}`, thing);
      return thing;
    });
  };
  return new Map(changes.map((change) => [change, sighted(change)]));
}

export class History {
  readonly adapters: AdapterLookup;
  readonly remapping: IdRemapping;
  readonly journal: Journal;
  /** The unexpired changes, oldest first, hidden ones included. */
  readonly rows: ChangeSummary[];
  readonly #context: Context;
  /** What has been judged so far in this call. */
  readonly #collections = new Map<string, boolean>();
  readonly #verdicts = new Map<ChangeSummary, boolean[]>();

  constructor(context: Context) {
    this.#context = context;
    this.journal = new Journal(context.settings.home, context.policy.historyDays);
    this.adapters = adaptersFor(context);
    const { rows, remapping } = this.journal.listing();
    this.remapping = remapping;
    this.rows = rows.slice(expiredCount(rows, Date.now(), this.journal.days));
  }

  /** Gives `undefined` for an entry that is damaged, or that holds a state which its adapter does not recognise. */
  async read(id: string): Promise<JournalEntry | undefined> {
    let entry = this.journal.read(id);
    for (const { transition, state } of entry ? statesOf(entry) : [])
      if ((await this.adapters(transition.subject))?.isState(state) === false) entry = undefined;
    if (!entry) this.#context.warn('An entry of the journal is damaged or incomplete, and was left out.');
    return entry;
  }

  /** The changes that may be seen, oldest first. */
  async changes(): Promise<ChangeSummary[]> {
    const visible: ChangeSummary[] = [];
    for (const [change, things] of lastSightings(this.rows)) {
      // Reading an entry that the index could not read warns that it is damaged.
      if (!change.mentions) await this.read(change.id);
      if (await this.#canSee(change, things)) visible.push(change);
    }
    return visible;
  }

  async ids(): Promise<string[]> {
    return (await this.changes()).map(({ id }) => id);
  }

  async entry(id: string): Promise<JournalEntry> {
    const change = this.rows.findLast((each) => each.id === id);
    const things = change && lastSightings(this.rows).get(change);
    const entry = change && things && (await this.#canSee(change, things)) ? await this.read(id) : undefined;
    if (!entry) throw notFound('Change', id);
    return entry;
  }

  /**
   * Tests whether a store's id is, or once was, that of the item which `given` names in one of these changes. The pieces
   * of a split series count as one item.
   */
  async itemTest(given: string, changes: ChangeSummary[]): Promise<(subject: string, id: string) => boolean> {
    const current = (subject: string, id: string): string => `${subject} ${this.remapping.follow(subject, id)}`;
    const named = changes
      .flatMap(({ mentions = [] }) => mentions)
      .filter(([, , id]) => id === given || (isShortId(given) && shortId(id) === given));
    const wanted = new Set(named.map(([subject, , id]) => current(subject, id)));
    // Iterating over a set also reaches what is added on the way, so a piece leads to its own pieces.
    for (const key of wanted) {
      for (const change of changes) {
        const events = change.mentions?.flatMap(([subject, , id]) => (subject === 'event' ? current(subject, id) : []));
        if (!events?.includes(key) || new Set(events).size < 2) continue;
        const groups = (await this.#eventsUpdatedTogether(change)).map((ids) => ids.map((id) => current('event', id)));
        for (const piece of groups.filter((group) => group.includes(key)).flat()) wanted.add(piece);
      }
    }
    return (subject, id) => wanted.has(current(subject, id));
  }

  /** One step of an update concerns one series, so the events in it are pieces of that series. */
  async #eventsUpdatedTogether({ id }: ChangeSummary): Promise<string[][]> {
    const entry = await this.read(id);
    if (entry?.action !== 'update') return [];
    return entry.steps.map(({ transitions }) =>
      transitions.flatMap(({ before, after }) => (after ?? before)?.ref.id ?? []),
    );
  }

  /** A change is hidden whole if it touched anything that was hidden then, or that was hidden when last seen. */
  async #canSee(change: ChangeSummary, things: { last: Sighting }[]): Promise<boolean> {
    // With nothing to judge by, a change is shown only to a reader who may see the whole app.
    const rules = change.app && this.#context.policy.apps[change.app];
    if (things.length === 0) return rules !== undefined && !rules.allowlist;
    if ((await this.#verdictsOn(change)).includes(false)) return false;
    for (const { last } of things) if (!(await this.#verdictsOn(last.change))[last.place]) return false;
    return true;
  }

  /** Whether the policy alone, which is fixed at start, lets every thing of this kind be seen. */
  #isUnrestricted(subject: string): boolean {
    const app = appOfSubject(subject);
    const rules = app && this.#context.policy.apps[app];
    return app !== undefined && app in this.#context.settings.stores && rules !== undefined && !rules.allowlist;
  }

  /** Whether each thing that a change mentions may be seen, as it was then. */
  async #verdictsOn(change: ChangeSummary): Promise<boolean[]> {
    const verdicts = this.#verdicts.get(change) ?? (await this.#judge(change));
    this.#verdicts.set(change, verdicts);
    return verdicts;
  }

  async #judge({ id, mentions = [] }: ChangeSummary): Promise<boolean[]> {
    if (mentions.every(([subject]) => this.#isUnrestricted(subject))) return mentions.map(() => true);
    // A thing that is in no collection, such as a deleted list, is judged by its state, which only the entry holds.
    const needsEntry = mentions.some(([, , , collectionId]) => collectionId === undefined);
    const entry = needsEntry ? await this.read(id) : undefined;
    if (needsEntry && !entry) return mentions.map(() => false);
    const states = entry && statesOf(entry);
    const verdicts: boolean[] = [];
    for (const mention of mentions) {
      const { transition, state } = states?.next().value ?? {};
      const adapter = await this.adapters(mention[0]);
      verdicts.push(
        entry && transition && state
          ? (await adapter?.canSee(transition, state, entry, this.remapping)) === true
          : await this.#canSeeIn(mention),
      );
    }
    return verdicts;
  }

  async #canSeeIn([subject, origin, , collectionId = '']: Mention): Promise<boolean> {
    const key = `${subject} ${origin} ${collectionId}`;
    const isVisible =
      this.#collections.get(key) ??
      (this.#isUnrestricted(subject) ||
        (await (await this.adapters(subject))?.canSeeIn?.(origin, collectionId, this.remapping)) === true);
    this.#collections.set(key, isVisible);
    return isVisible;
  }
}
