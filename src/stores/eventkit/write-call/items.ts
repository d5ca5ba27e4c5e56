/**
 * The reminders or events that one write call has read, so that it asks EventKit for each only once. This is no cache:
 * it ends with the call, and a step's first write has the helper confirm the version of all that the step relied on.
 */
import type { WriteCall } from '../../../core/gate/apply/write-call.ts';
import type { CalendarEvent, Reminder } from '../../../model/types.ts';
import type { EventRef, Expectation, LookedUp } from '../helper/protocol.ts';

/** An item with all its fields, hidden ones included. */
export type HelperItem = Reminder | CalendarEvent;

interface Reading {
  ref: EventRef;
  item?: HelperItem;
  /** Absent for an item that is gone, and for one that is known only from the reply to its save. */
  version?: string;
  /** The call's count of writes when this was read. */
  writes: number;
  usedInStep: number;
}

/** A change of thousands of items must not hold them all in memory. */
const MOST_KEPT = 1_000;
const FETCHED_TOGETHER = 100;

function plainRef({ id, occurrence, key, collectionId }: EventRef): EventRef {
  return { id, occurrence, key, collectionId };
}

export function keyOf(ref: EventRef): string {
  return JSON.stringify(plainRef(ref));
}

/** Copies of an event in two calendars have EventKit's id in common, and a write may change which id names which. */
export function isSameItem(a: string, b: string): boolean {
  return a.split('/CALENDAR=')[0] === b.split('/CALENDAR=')[0];
}

export class ReadItems {
  readonly #call: WriteCall;
  /** The longest unused comes first. */
  readonly #readings = new Map<string, Reading>();
  /** The place of each ref in the call's `upcoming`. */
  readonly #places = new Map<string, number>();
  #placed = 0;

  constructor(call: WriteCall) {
    this.#call = call;
  }

  /**
   * The reading of a ref, if the current step may rely on it. It may if the step made the reading itself, and nothing has
   * been written since. It may also if its first write is still to come, since that has the helper confirm the version.
   * Say a call moves 20 reminders: all are read at the start, and the save of the 7th fails if that one has changed.
   */
  use(ref: EventRef): { item?: HelperItem } | undefined {
    const reading = this.#readings.get(keyOf(ref));
    if (!reading) return undefined;
    const { step, writes, recheck } = this.#call;
    const isFresh = reading.writes === writes && reading.usedInStep === step;
    const willBeConfirmed = reading.version !== undefined && recheck !== undefined;
    if (!isFresh && !willBeConfirmed) return undefined;
    this.#keep({ ...reading, usedInStep: step, writes: isFresh ? writes : -1 });
    return reading;
  }

  note(ref: EventRef, { item, version, error }: LookedUp): void {
    if (error) return void this.#readings.delete(keyOf(ref));
    this.#keep({ ref: plainRef(ref), item, version, writes: this.#call.writes, usedInStep: this.#call.step });
  }

  forget(id: string): void {
    for (const [key, { ref }] of this.#readings) if (isSameItem(ref.id, id)) this.#readings.delete(key);
  }

  /** The unread refs that the call said it will read after `ref`, or with no `ref` from its first. */
  upcomingAfter(ref?: EventRef): EventRef[] {
    const { upcoming } = this.#call;
    for (; this.#placed < upcoming.length; this.#placed++) {
      const key = keyOf(upcoming[this.#placed] as EventRef);
      this.#places.set(key, this.#placed);
    }
    const place = ref ? this.#places.get(keyOf(ref)) : -1;
    if (place === undefined) return [];
    const next = upcoming.slice(place + 1, place + FETCHED_TOGETHER).map(plainRef);
    return next.filter((each) => !this.#readings.has(keyOf(each)));
  }

  /** What the current step has read, with the version that it saw. */
  usedInStep(): Expectation[] {
    return [...this.#readings.values()].flatMap(({ ref, version, usedInStep }) =>
      version !== undefined && usedInStep === this.#call.step ? { ref, version } : [],
    );
  }

  /** The events that were read as a whole. */
  wholeItems(): HelperItem[] {
    return [...this.#readings.values()].flatMap(({ ref, item }) => (item && isWhole(ref) ? item : []));
  }

  #keep(reading: Reading): void {
    const key = keyOf(reading.ref);
    this.#readings.delete(key);
    this.#readings.set(key, reading);
    if (this.#readings.size > MOST_KEPT) this.#readings.delete(this.#readings.keys().next().value as string);
  }
}

export function isWhole({ occurrence, key }: EventRef): boolean {
  return occurrence === undefined && key === undefined;
}
