/** The journal as one reader may see it. */

import { notFound } from '../../core/errors.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import { IdRemapping } from '../../core/journal/id-remapping.ts';
import { Journal } from '../../core/journal/journal.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type AdapterLookup, adaptersFor, appOfSubject } from './adapters.ts';

/** Entries that this process has read and may see whatever the stores hold, with the stamps that they had. */
let alwaysSeen = new Map<string, string>();

export class History {
  readonly adapters: AdapterLookup;
  readonly remapping: IdRemapping;
  readonly #context: Context;
  readonly journal: Journal;

  constructor(context: Context) {
    this.#context = context;
    this.journal = new Journal(context.settings.home, context.policy.historyDays);
    this.adapters = adaptersFor(context);
    this.remapping = new IdRemapping(this.journal);
  }

  /** `hidden` gathers things whose latest known state is out of sight, so that their earlier changes are hidden too. */
  async #canSee(entry: JournalEntry, hidden: Set<string>, seen: Set<string>): Promise<boolean> {
    const transitions = entry.steps.flatMap((step) => step.transitions);
    const rules = entry.app && this.#context.policy.apps[entry.app];
    // With nothing to judge by, an entry is shown only to a reader who may see the whole app.
    let isVisible =
      transitions.some(({ before, after }) => before ?? after) || (rules !== undefined && !rules.allowlist);
    for (const transition of transitions) {
      const adapter = await this.adapters(transition.subject);
      for (const state of [transition.after, transition.before]) {
        if (!state) continue;
        const key = `${transition.subject} ${this.remapping.follow(transition.subject, state.ref.id)}`;
        const canSee = (await adapter?.canSee(transition, state, entry, this.remapping)) === true;
        if (!canSee && !seen.has(key)) hidden.add(key);
        seen.add(key);
        if (!canSee || hidden.has(key)) isVisible = false;
      }
    }
    return isVisible;
  }

  /** Whether its visibility rests on the policy alone, which is fixed at start. */
  #isUnrestricted({ steps }: JournalEntry): boolean {
    return steps.every(({ transitions }) =>
      transitions.every(({ subject }) => {
        const app = appOfSubject(subject);
        return app && app in this.#context.settings.stores && !this.#context.policy.apps[app]?.allowlist;
      }),
    );
  }

  /** Nothing for an entry that is damaged, or that holds a state which its adapter does not recognise. */
  async read(id: string): Promise<JournalEntry | undefined> {
    const entry = this.journal.read(id);
    for (const { subject, before, after } of entry?.steps.flatMap((step) => step.transitions) ?? []) {
      const adapter = await this.adapters(subject);
      if (adapter && [before, after].some((state) => state && !adapter.isState(state))) return undefined;
    }
    return entry;
  }

  /** Gives the function that reads entries, which must be asked for newest first. */
  #reader(): (id: string) => Promise<JournalEntry | undefined> {
    const [hidden, seen] = [new Set<string>(), new Set<string>()];
    return async (id) => {
      const entry = await this.read(id);
      if (!entry) this.#context.warn('An entry of the journal is damaged or incomplete, and was left out.');
      return entry && (await this.#canSee(entry, hidden, seen)) ? entry : undefined;
    };
  }

  /** Newest first. A change that touched anything hidden is hidden whole. */
  async *entries(): AsyncGenerator<JournalEntry> {
    const read = this.#reader();
    for (const id of this.journal.ids()) {
      const entry = await read(id);
      if (entry) yield entry;
    }
  }

  /** The ids of `entries`, without opening again those that no allowlist can hide. */
  async ids(): Promise<string[]> {
    const [read, known] = [this.#reader(), new Map<string, string>()];
    const ids: string[] = [];
    for (const id of this.journal.ids()) {
      const stamp = this.journal.stampOf(id);
      const isKnown = alwaysSeen.get(id) === stamp;
      const entry = isKnown ? undefined : await read(id);
      if (isKnown || entry) ids.push(id);
      if (isKnown || (entry && this.#isUnrestricted(entry))) known.set(id, stamp);
    }
    alwaysSeen = known;
    return ids;
  }

  async entry(id: string): Promise<JournalEntry> {
    const entry = await this.read(id);
    const hasAllowlist = Object.values(this.#context.policy.apps).some(({ allowlist }) => allowlist);
    if (entry && !hasAllowlist && (await this.#canSee(entry, new Set(), new Set()))) return entry;
    for await (const each of entry && hasAllowlist ? this.entries() : []) {
      if (each.id === id) return each;
      if (each.id < id) break;
    }
    throw notFound('Change', id);
  }
}
