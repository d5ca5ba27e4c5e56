/** The helper as one write call uses it: each item is read once, and a write brings back what the call reads next. */

import { storeWrite } from '../../../core/gate/apply/write-ahead.ts';
import { currentWriteCall, type WriteCall } from '../../../core/gate/apply/write-call.ts';
import { serialQueue } from '../../../core/serial-queue.ts';
import { startOf } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { withIanaZone } from '../../../macos/zone-names.ts';
import { ChangedSinceRead, failureError } from '../helper/failures.ts';
import type { Helper } from '../helper/helper.ts';
import type { Caller, EventRef, HelperEvent, LookedUp, Occurrences, Op, Params, Result } from '../helper/protocol.ts';
import { mayBeLastOccurrence, nextOccurrence } from '../last-occurrence.ts';
import { effectsOf, refsToReadAfter } from './effects.ts';
import { type HelperItem, ReadItems } from './items.ts';
import { SeriesScans } from './scans.ts';

interface Memory {
  items: ReadItems;
  scans: SeriesScans;
}

/** A scan begins two days before its series does, on a day that depends on the series' zone. */
const SCAN_LEAD = 4 * DAY;

export class WriteSession {
  readonly #helper: Helper;
  readonly #caller: Caller;
  /** Reads that are begun together take turns, so that the later ones find what the first has fetched. */
  readonly #inTurn = serialQueue();

  /** `caller` must see all fields, since what it reads serves for the journal's snapshots too. */
  constructor(helper: Helper, caller: Caller) {
    this.#helper = helper;
    this.#caller = caller;
  }

  get #call(): WriteCall {
    const call = currentWriteCall();
    if (!call) throw new Error('No write call is running.');
    return call;
  }

  get #memory(): Memory {
    const call = this.#call;
    const key = JSON.stringify(this.#caller);
    if (!call.memory.has(key)) call.memory.set(key, { items: new ReadItems(call), scans: new SeriesScans(call) });
    return call.memory.get(key) as Memory;
  }

  get scans(): SeriesScans {
    return this.#memory.scans;
  }

  /** Every call begins by asking for the collections, so the items that it names come along. */
  async collections(): Promise<Result<'collections'>> {
    const refs = this.#call.writes === 0 ? this.#memory.items.upcomingAfter() : [];
    const looked = refs.length > 0 ? await this.#lookUp(refs, true) : undefined;
    return looked?.collections ?? this.#helper.request('collections', undefined, this.#caller);
  }

  /** The items in the order asked, leaving out those not found. */
  read(refs: EventRef[]): Promise<HelperItem[]> {
    return this.#inTurn(async () => {
      const { items } = this.#memory;
      const known: (LookedUp | undefined)[] = refs.map((ref) => items.use(ref));
      const missing = refs.filter((_, index) => !known[index]);
      const last = missing.at(-1);
      const ahead = last ? [...this.#alsoForSnapshot(last), ...items.upcomingAfter(last)] : [];
      const fetched = last ? (await this.#lookUp([...missing, ...ahead])).found : [];
      let next = 0;
      return refs.flatMap((ref, index) => {
        const { item, error } = known[index] ?? fetched[next++] ?? {};
        if (error) throw failureError(error, 'lookUp', { ref }, this.#caller.entity);
        return item ?? [];
      });
    });
  }

  /** A series' occurrences. The other series that the call has read in that calendar are scanned along with it. */
  occurrences({ id, from, to }: Params<'occurrences'>): Promise<Occurrences> {
    return this.#inTurn(async () => {
      const { items, scans } = this.#memory;
      const asked = { from: startOf(from), to: startOf(to) };
      const known = scans.find(id, asked);
      if (known) return known;
      const series = scans.wasWritten(id) ? [] : items.wholeItems().filter(({ rules }) => rules);
      const home = series.find((each) => each.id === id)?.collectionId;
      const others = series.filter((each) => each.collectionId === home && each.id !== id && scans.awaitsScan(each.id));
      const starts = others.map(({ start = from }) => startOf(start) - SCAN_LEAD);
      const range = { from: Math.min(asked.from, ...starts), to: asked.to };
      const began = performance.now();
      const query = { id, ...range, others: others.map((each) => each.id) };
      const { others: more, ...found } = await this.#helper.request('occurrences', query, this.#caller);
      const tookMs = performance.now() - began;
      for (const [each, its] of Object.entries({ ...more, [id]: found })) scans.note(each, range, its, tookMs);
      return scans.find(id, asked) ?? found;
    });
  }

  async write<Name extends Op>(op: Name, params: Params<Name>): Promise<Result<Name>> {
    try {
      return await this.#write(op, params);
    } catch (error) {
      const { memory, recheck } = this.#call;
      // Whether or not the write landed, what was read before it can no longer be relied on.
      memory.clear();
      if (!(error instanceof ChangedSinceRead) || !recheck) throw error;
      await recheck();
      this.#call.recheck = undefined;
      return this.write(op, params);
    }
  }

  async #write<Name extends Op>(op: Name, params: Params<Name>): Promise<Result<Name>> {
    const { items, scans } = this.#memory;
    const effects = effectsOf(op, params);
    const { target, keepsOccurrences, readBack } = effects;
    const expect = this.#call.recheck ? items.usedInStep() : [];
    const thenRead = refsToReadAfter(effects, expect);
    const reply = await storeWrite(() => this.#helper.write(op, params, this.#caller, { expect, thenRead }));

    if (target) items.forget(target.id);
    if (target) scans.noteWrite(target.id, keepsOccurrences);
    for (const [index, ref] of thenRead.entries()) {
      const looked = reply.thenRead?.[index];
      if (looked) items.note(ref, looked);
    }
    for (const { ref, item, isNew } of readBack(reply.result)) {
      items.note(ref, { item });
      if (isNew) scans.noteRegular(ref.id);
    }
    return reply.result;
  }

  /** What the snapshot of an occurrence will read besides the occurrence and its series. */
  #alsoForSnapshot({ id, occurrence }: EventRef): EventRef[] {
    const series = occurrence !== undefined && this.#memory.items.use({ id })?.item;
    if (!series) return [];
    const own = withIanaZone(series as HelperEvent);
    const next = mayBeLastOccurrence(own, occurrence) && nextOccurrence(own, occurrence);
    return next ? [next] : [];
  }

  async #lookUp(refs: EventRef[], withCollections?: boolean): Promise<Result<'lookUp'>> {
    const result = await this.#helper.request('lookUp', { refs, withCollections }, this.#caller);
    for (const [index, ref] of refs.entries()) this.#memory.items.note(ref, result.found[index] ?? {});
    return result;
  }
}
