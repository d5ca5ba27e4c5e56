/** The journal as one reader may see it. */

import { notFound } from '../../core/errors.ts';
import { type JournalEntry, statesOf } from '../../core/journal/entry.ts';
import type { IdRemapping } from '../../core/journal/id-remapping.ts';
import { Journal } from '../../core/journal/journal.ts';
import type { ChangeListing, ChangeRow, VisibilityUnit } from '../../core/journal/listing.ts';
import { expiredCount } from '../../core/journal/retention.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type AdapterLookup, adaptersFor, appOfSubject } from './adapters.ts';

/** The last result of `ids`. The policy is fixed at start, so one process has one reader. */
const lastListed = new WeakMap<ChangeListing, { basis: string; ids: string[]; count: number }>();

export class History {
  readonly adapters: AdapterLookup;
  readonly remapping: IdRemapping;
  readonly journal: Journal;
  /** The unexpired changes, oldest first, hidden ones included. */
  readonly rows: ChangeRow[];
  readonly #context: Context;
  readonly #listing: ChangeListing;
  /** Whether each unit may be seen, by its number, once it has been judged. */
  readonly #isVisible: boolean[] = [];

  constructor(context: Context) {
    this.#context = context;
    this.journal = new Journal(context.settings.home, context.policy.historyDays);
    this.adapters = adaptersFor(context);
    this.#listing = this.journal.listing();
    this.remapping = this.#listing.remapping;
    this.rows = this.#listing.rows.slice(expiredCount(this.#listing.rows, Date.now(), this.journal.days));
  }

  /** Gives `undefined` for an entry that is damaged, or that holds a state which its adapter does not recognise. */
  async read(id: string): Promise<JournalEntry | undefined> {
    let entry = this.journal.read(id);
    for (const { transition, state } of entry ? statesOf(entry) : [])
      if ((await this.adapters(transition.subject))?.isState(state) === false) entry = undefined;
    if (!entry) this.#context.warn('An entry of the journal is damaged or incomplete, and was left out.');
    return entry;
  }

  /** The changes that may be seen, oldest first. Only those added since the last call are judged, if nothing else differs. */
  async ids(): Promise<readonly string[]> {
    const { units, revision, unread } = this.#listing;
    const oldest = this.rows[0]?.id ?? '';
    for (const unit of [...units]) if (!unit.row || unit.row.id >= oldest) await this.#judge(unit);
    for (const id of unread) if (id >= oldest) await this.read(id);
    const basis = `${revision} ${oldest} ${this.#isVisible.map(Number).join('')}`;
    const last = lastListed.get(this.#listing);
    const known = last?.basis === basis && last.count <= this.rows.length ? last : undefined;
    const ids = (known?.ids ?? []).concat(
      this.rows
        .slice(known?.count)
        .filter((row) => this.#canSee(row))
        .map(({ id }) => id),
    );
    lastListed.set(this.#listing, { basis, ids, count: this.rows.length });
    return ids;
  }

  async entry(id: string): Promise<JournalEntry> {
    const row = this.rows.findLast((each) => each.id === id);
    for (const { unit, thing } of row?.sightings ?? [])
      for (const each of [unit, thing.latest]) await this.#judge(each);
    const entry = row && this.#canSee(row) ? await this.read(id) : undefined;
    if (!entry) throw notFound('Change', id);
    return entry;
  }

  /** A change is hidden whole if it touched anything that was hidden then, or that was hidden when last seen. */
  #canSee({ app, sightings }: ChangeRow): boolean {
    // With nothing to judge by, a change is shown only to a reader who may see the whole app.
    const rules = app && this.#context.policy.apps[app];
    if (sightings.length === 0) return rules !== undefined && !rules.allowlist;
    for (const { unit, thing } of sightings)
      if (!this.#isVisible[unit.number] || !this.#isVisible[thing.latest.number]) return false;
    return true;
  }

  /** Whether the policy alone, which is fixed at start, lets every thing of this kind be seen. */
  #isUnrestricted(subject: string): boolean {
    const app = appOfSubject(subject);
    const rules = app && this.#context.policy.apps[app];
    return app !== undefined && app in this.#context.settings.stores && rules !== undefined && !rules.allowlist;
  }

  async #judge(unit: VisibilityUnit): Promise<void> {
    const { number, subject, row } = unit;
    if (this.#isVisible[number] !== undefined) return;
    if (this.#isUnrestricted(subject)) this.#isVisible[number] = true;
    else if (row) await this.#judgeByEntry(row);
    else this.#isVisible[number] = await this.#canSeeIn(unit);
  }

  async #canSeeIn({ subject, origin, collectionId = '' }: VisibilityUnit): Promise<boolean> {
    return (await (await this.adapters(subject))?.canSeeIn?.(origin, collectionId, this.remapping)) === true;
  }

  async #judgeByEntry({ id, sightings }: ChangeRow): Promise<void> {
    const entry = await this.read(id);
    const states = entry && statesOf(entry);
    for (const { unit } of sightings) {
      const { transition, state } = states?.next().value ?? {};
      const adapter = await this.adapters(unit.subject);
      this.#isVisible[unit.number] =
        entry && transition && state
          ? (await adapter?.canSee(transition, state, entry, this.remapping)) === true
          : entry !== undefined && (await this.#canSeeIn(unit));
    }
  }
}
