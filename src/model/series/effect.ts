/** What a change does to the occurrences that a person sees. It is found by listing them before and after. */
import { canonical } from '../../core/digest.ts';
import type { Instant } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { CalendarEvent } from '../types.ts';
import { haveSameTimes, holdsSomething } from './follow.ts';
import {
  type Edit,
  isEndless,
  lastSlot,
  liveSlots,
  occurrenceAt,
  periodOf,
  repeatsWithinDay,
  type Series,
  type Slot,
  scheduledAt,
} from './series.ts';

export interface Effect {
  moved: { from: CalendarEvent; to: CalendarEvent }[];
  appeared: CalendarEvent[];
  gone: CalendarEvent[];
  /** Those of `gone` that had been edited on their own. */
  goneEdits: CalendarEvent[];
  /** Edited occurrences for which the series has no place any more, and which become events of their own. */
  setApart: CalendarEvent[];
  /** Edited occurrences that keep a value of their own in a field that the series changes. */
  keptOwn: CalendarEvent[];
  /** If the series has no end, the lists stop a year or so ahead. A list with an entry past this time goes on for ever. */
  openFrom?: Instant;
}

const LOOKED_AHEAD = 400 * DAY;
const FURTHEST = 50 * 366 * DAY;
const MOST_WITHIN_DAY = 2_000;

export function noEffect(): Effect {
  return { moved: [], appeared: [], gone: [], goneEdits: [], setApart: [], keptOwn: [] };
}

function scheduleOf({ anchor, rules, deleted, added, edits, fields }: Series): string {
  const times = [fields, ...edits.map((edit) => edit.fields)].map(({ start, end }) => [start, end]);
  return canonical([anchor, rules, deleted, added, times]);
}

/** The slot up to which occurrences are compared: past every exception and end, and a few repeats more. */
function horizonOf(all: Series[], now: Instant): Slot {
  const marks = all.flatMap((series) => [
    series.anchor,
    Math.min(lastSlot(series) ?? now, now + FURTHEST),
    ...series.deleted,
    ...series.edits.map(({ slot }) => slot),
  ]);
  return Math.max(now, ...marks) + Math.max(LOOKED_AHEAD, 4 * periodOf(all.flatMap(({ rules }) => rules)));
}

/** The live slots up to `to`, and the slot up to which that list is whole. A rule by the minute is cut short. */
function listed(series: Series, to: Slot): [Slot[], Slot] {
  const most = series.rules.some(repeatsWithinDay) ? MOST_WITHIN_DAY : Number.POSITIVE_INFINITY;
  const slots: Slot[] = [];
  for (const slot of liveSlots(series, undefined, to)) if (slots.push(slot) >= most) return [slots, slot];
  return [slots, to];
}

/** `after` is absent if the series goes. `slotAfter` says which new slot stands for an old one. */
export function effectOf(
  before: Series,
  after: Series | undefined,
  slotAfter: (slot: Slot) => Slot,
  setApart: Edit[],
  now: Instant,
): Effect {
  const effect = { ...noEffect(), setApart: setApart.map(({ fields }) => fields) };
  if (after && scheduleOf(before) === scheduleOf(after)) return effect;
  const both = after ? [before, after] : [before];
  const period = periodOf(both.flatMap(({ rules }) => rules));
  const [oldSlots, oldEnd] = listed(before, horizonOf(both, now));
  // Both lists have to stop somewhere, and that must not look like a change. Say Mondays move to Tuesdays, and the old
  // list stops on Monday 6 March 2028. The new list runs further, so that this Monday finds Tuesday the 7th and does not
  // seem to be gone. The Tuesdays after that have no Monday to match, so `lastCompared` keeps them from seeming new.
  const [newSlots, newEnd] = after
    ? listed(after, Math.max(oldEnd, slotAfter(oldEnd)) + 2 * period)
    : [[], Number.POSITIVE_INFINITY];
  const unmatched = new Set(newSlots);
  for (const slot of oldSlots) {
    const edit = before.edits.find((each) => each.slot === slot);
    if (edit && setApart.some(({ storedAt }) => storedAt === edit.storedAt)) continue;
    const [from, target] = [occurrenceAt(before, slot), slotAfter(slot)];
    if (after && unmatched.delete(target)) {
      const to = occurrenceAt(after, target);
      if (!haveSameTimes(from, to)) effect.moved.push({ from, to });
    } else if (target <= newEnd) {
      effect.gone.push(from);
      if (edit && holdsSomething(edit, scheduledAt(before, slot))) effect.goneEdits.push(from);
    }
  }
  const lastCompared = slotAfter(oldEnd) - period;
  if (after)
    effect.appeared = [...unmatched].filter((slot) => slot <= lastCompared).map((slot) => occurrenceAt(after, slot));
  return { ...effect, openFrom: both.some(isEndless) ? Math.min(oldEnd, lastCompared) - 2 * period : undefined };
}
