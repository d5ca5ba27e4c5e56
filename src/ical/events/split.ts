/** Cutting a series in two at an occurrence. */

import { AppError } from '../../core/errors.ts';
import { DAY } from '../../core/time/zone.ts';
import { addLine, setLines } from '../format/component.ts';
import { duplicate, type IcalItem, touch } from '../items/item.ts';
import { alignTo, type Time, timeAt } from '../time/clock.ts';
import { countBefore, countLeft, wallsFrom } from '../time/expand.ts';
import { ruleLine, untilText } from '../time/rule.ts';
import { keepTimes, timeLine } from '../time/values.ts';
import { detach, removeOverrides } from './edit-occurrence.ts';
import { setTimes } from './fields.ts';
import { type Instance, instanceAt, nextSlot, rangeOver, slotsBetween } from './instances.ts';
import { endOfLength, readSeries, type Series } from './series.ts';

const COMPARED = 5 * 366 * DAY;

function keepExceptions(series: Series, keep: (slot: Time) => boolean): void {
  const { item, master, anchor } = series;
  removeOverrides(series, (slot) => !keep(slot));
  if (!master) return;
  for (const name of ['EXDATE', 'RDATE']) {
    keepTimes(master.component, name, item.document, (time) => keep(alignTo(anchor, time)));
  }
}

/** Takes this occurrence and all later ones out of the series. */
export function endBefore(series: Series, { slot }: Instance): void {
  const { master, anchor, rules } = series;
  keepExceptions(series, ({ wall }) => wall < slot.wall);
  if (!master) return;
  const lines = rules.flatMap((rule) => {
    if (anchor.wall >= slot.wall) return [];
    if (rule.count)
      return ruleLine({ ...rule.parts, COUNT: String(Math.min(rule.count, countBefore(rule, slot.wall))) });
    const last = slot.wall - 1000;
    return ruleLine({ ...rule.parts, UNTIL: untilText(Math.min(last, rule.until ?? last), anchor.clock) });
  });
  setLines(master.component, 'RRULE', lines);
  if (anchor.wall >= slot.wall) addLine(master.component, timeLine('EXDATE', anchor));
  // With its only RDATEs gone, a series whose start is deleted would read as a one-off event at that start.
  if (!readSeries(series.item).repeats) addLine(master.component, timeLine('RDATE', anchor));
  touch(master.component);
}

/** A copy of the series, under a new UID, that holds this occurrence and all later ones. */
export function copyFrom(original: Series, { slot }: Instance): IcalItem {
  const item = duplicate(original.item);
  const series = readSeries(item);
  const { master, anchor, rules } = series;
  const range = rangeOver(series, slot);
  if (range && range.slot.wall < slot.wall) {
    const heir = nextSlot(series, slot.wall, ({ moment }) => !series.overrides.has(moment));
    const instance = heir && instanceAt(series, heir.moment);
    if (instance?.part === range) detach(series, instance, true);
  }
  keepExceptions(series, ({ wall }) => wall >= slot.wall);
  if (!master || anchor.wall >= slot.wall) return item;

  // An occurrence that only an RDATE gives would put the rule out of step, so the rule keeps a start of its own.
  const running = rules.filter((rule) => !wallsFrom([rule], slot.wall).next().done);
  const [first = slot.wall] = wallsFrom(running, slot.wall);
  const start = timeAt(first, anchor.clock);
  const lines = running.map((rule) =>
    ruleLine({ ...rule.parts, COUNT: rule.count ? String(countLeft(rule, first)) : undefined }),
  );
  setLines(master.component, 'RRULE', lines);
  setTimes(master.component, start, endOfLength(start, master.length), item.document);

  const walls = (of: Series): string =>
    slotsBetween(of, first, first + COMPARED)
      .map(({ wall }) => wall)
      .join();
  if (rules.length + series.exclusionRules.length > 1 && walls(original) !== walls(readSeries(item))) {
    throw new AppError(
      'unsupported',
      'This series has several repeat rules that cannot start again from that occurrence. Change one occurrence or all.',
    );
  }
  return item;
}
