/** An event of a file, in the form in which its revisions are compared. */
import { formatMoment, type Moment } from '../../../core/time/moment.ts';
import { readDetails } from '../../../ical/events/fields.ts';
import { firstInstance } from '../../../ical/events/instances.ts';
import { type EventPart, readSeries, type Series } from '../../../ical/events/series.ts';
import { scheduleWarning } from '../../../ical/items/fields.ts';
import { checkDensity } from '../../../ical/items/limits.ts';
import { ruleText } from '../../../ical/time/rule.ts';
import { totalMs } from '../../../ical/time/syntax.ts';
import { hasCancelledStatus } from '../../../ical/transfer/to-model.ts';
import type { ItemReader } from './incoming.ts';
import type { ItemContent } from './revision.ts';

export function partContent({ item }: Series, part: EventPart): ItemContent {
  const { component, start, length } = part;
  const { alarms, ...fields } = readDetails(part, item.document);
  const schedule = [start.wall, start.clock.kind, start.clock.name ?? start.clock.tzid, totalMs(length)];
  return { components: [component], start: start.moment, schedule, fields, alarms };
}

function seriesContent(series: Series, main: EventPart, start: Moment): ItemContent {
  const own = partContent(series, main);
  if (!series.repeats) return own;
  const overrides = [...series.overrides].sort(([, a], [, b]) => a.slot.wall - b.slot.wall);
  const occurrences = new Map(overrides.map(([slot, override]) => [slot, partContent(series, override)]));
  const schedule = [
    own.schedule,
    [series.rules, series.exclusionRules].map((rules) => rules.map(({ parts }) => ruleText(parts))),
    [series.added, [...series.excluded.values()]].map((times) => times.map(({ wall }) => wall).sort()),
    overrides.map(([slot, override]) => {
      const { components, start: _, ...content } = occurrences.get(slot) ?? own;
      return [override.slot.wall, override.isRange, hasCancelledStatus({ part: override }), content];
    }),
  ];
  const others = series.item.components.filter((component) => component !== main.component);
  return { ...own, components: [main.component, ...others], start, schedule, occurrences };
}

export const readIncomingEvent: ItemReader = (item) => {
  const series = readSeries(item);
  checkDensity(series.rules);
  const { part, start, end } = firstInstance(series);
  return {
    shown: { startDate: formatMoment(start.moment), endDate: formatMoment(end) },
    content: seriesContent(series, part, start.moment),
    doubts: scheduleWarning([series.anchor], series.rules),
  };
};
