/**
 * The scans of series that one write call has made. EventKit finds a series' occurrences only by fetching every event
 * of its calendar for years, so a scan is the costliest thing that a write asks for.
 */
import type { WriteCall } from '../../../core/gate/apply/write-call.ts';
import { endOf, type Moment, startOf, type TimeRange } from '../../../core/time/moment.ts';
import type { Occurrences } from '../helper/protocol.ts';
import { isSameItem } from './items.ts';

interface Scan extends TimeRange {
  found: Occurrences;
  /** The call's count of writes when the scan was made. */
  writes: number;
  /** Until when the scan may be used after a later write, on the clock of `performance.now()`. See `find`. */
  trustedUntil: number;
}

export class SeriesScans {
  readonly #call: WriteCall;
  readonly #scans = new Map<string, Scan[]>();
  readonly #written = new Set<string>();
  /** For each series that is known to have no edited or deleted occurrence, the step that knows it. */
  readonly #regular = new Map<string, number>();

  constructor(call: WriteCall) {
    this.#call = call;
  }

  /**
   * The occurrences in a range, if a scan covers it.
   *
   * The helper can confirm that an item is unchanged, but not that a scan is. So once the call has written anything, a
   * scan is trusted only for as long again as it took. Say a call renames 20 series, and one scan of them all takes
   * 300 ms. Its result serves the steps of the next 300 ms, and then the remaining series are scanned again. Someone
   * else's edit thus goes unseen for at most twice as long as with a scan for each, and scans take at most half the time.
   */
  find(id: string, { from, to }: TimeRange): Occurrences | undefined {
    const scan = this.#scans.get(id)?.findLast((each) => each.from <= from && each.to >= to && this.#isTrusted(each));
    if (!scan || (scan.from === from && scan.to === to)) return scan?.found;
    const isWithin = (start: Moment, end = start): boolean => startOf(start) <= to && endOf(end) >= from;
    const { plain, edited } = scan.found;
    return {
      plain: plain.filter((slot) => isWithin(slot)),
      edited: edited.filter(({ start, end }) => isWithin(start, end)),
    };
  }

  note(id: string, range: TimeRange, found: Occurrences, tookMs: number): void {
    const scan = { ...range, found, writes: this.#call.writes, trustedUntil: performance.now() + tookMs };
    this.#scans.set(id, [...(this.#scans.get(id) ?? []).filter((each) => this.#isTrusted(each)), scan]);
  }

  /** Whether the call has yet to write this series, and has no scan of it that it can use. */
  awaitsScan(id: string): boolean {
    return !this.#written.has(id) && !this.#scans.get(id)?.some((each) => this.#isTrusted(each));
  }

  /**
   * `keepsOccurrences` is for a write that cannot add, move or remove any. After such a write, as of a new title, a
   * series with no edited or deleted occurrence still occurs just where it did, and need not be scanned again.
   */
  noteWrite(id: string, keepsOccurrences: boolean): void {
    const earlier = keepsOccurrences && this.isRegular(id) ? (this.#scans.get(id) ?? []) : [];
    const stillTrue = earlier.filter(({ found }) => found.edited.length === 0);
    this.#written.add(id);
    for (const other of this.#scans.keys()) if (isSameItem(other, id)) this.#scans.delete(other);
    for (const other of this.#regular.keys())
      if (isSameItem(other, id) && !keepsOccurrences) this.#regular.delete(other);
    const { writes } = this.#call;
    this.#scans.set(
      id,
      stillTrue.map((scan) => ({ ...scan, writes })),
    );
  }

  wasWritten(id: string): boolean {
    return this.#written.has(id);
  }

  noteRegular(id: string): void {
    this.#regular.set(id, this.#call.step);
  }

  isRegular(id: string): boolean {
    return this.#regular.get(id) === this.#call.step;
  }

  #isTrusted({ writes, trustedUntil }: Scan): boolean {
    return writes === this.#call.writes || performance.now() < trustedUntil;
  }
}
