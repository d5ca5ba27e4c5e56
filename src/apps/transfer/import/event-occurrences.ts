/** A file that updates or cancels single occurrences of a series that was imported before. */
import type { Step } from '../../../core/gate/plan.ts';
import { formatMoment, type Moment } from '../../../core/time/moment.ts';
import type { Instance } from '../../../ical/events/instances.ts';
import { endOfLength, type Override, readSeries, type Series } from '../../../ical/events/series.ts';
import { alignTo, clockFor, timeOf } from '../../../ical/time/clock.ts';
import { mergeOccurrence } from '../../../ical/transfer/merge.ts';
import { type EventWrites, hasCancelledStatus, importedFields } from '../../../ical/transfer/to-model.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { Revision } from '../../../stores/import-record.ts';
import { planDelete } from '../../calendar/index.ts';
import type { EventScope } from '../../shared/scope.ts';
import { briefRecord, followedBy, LeftOut, requireDelete, requireShown, updateStep } from './change.ts';
import { importStep } from './create.ts';
import { compareOccurrence, type ImportedItem } from './earlier.ts';
import { partContent } from './event-content.ts';
import { creationOf, type EventDestination, storableFields } from './event-creates.ts';
import { detailsMerger, type EarlierEvent, eventPatch } from './event-updates.ts';
import type { IncomingItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { markOccurrence } from './marks.ts';
import { UNCHANGED } from './report.ts';
import { changedByFile, hashOf, revisionOf } from './revision.ts';

interface OccurrenceChange {
  destination: EventDestination;
  incoming: IncomingItem;
  series: Series;
  override: Override;
  /** The occurrence's original start, on the clock of the stored series. */
  slot: Moment;
  base: Revision;
  next: Revision;
  member: ImportedItem<CalendarEvent>;
  /** The occurrence, or the event that stands for it. Absent if the store has neither. */
  held?: CalendarEvent;
}

async function locate(
  scope: EventScope,
  { members }: EarlierEvent,
  slot: Moment,
  slotHash: string,
): Promise<{ member: ImportedItem<CalendarEvent>; held: CalendarEvent } | undefined> {
  for (const member of members) {
    const { item, mark } = member;
    const isSingle = item.occurrence === undefined;
    if (isSingle && (mark.slot ? mark.slot === slotHash : item.start === slot)) return { member, held: item };
    const [held] = isSingle ? [] : await scope.store.get([{ id: item.id, occurrence: slot }]);
    if (held) return { member, held };
  }
  return undefined;
}

function mark({ destination, incoming, member, slot, next }: OccurrenceChange, id = member.item.id): void {
  markOccurrence(destination.scope, id, { ...member.mark, isCancelled: true }, hashOf(incoming.uid, slot), next);
}

async function cancel(change: OccurrenceChange): Promise<Step[]> {
  const { destination, incoming, override, held } = change;
  const { scope, report } = destination;
  if (!held) {
    report.note('The occurrence that the file cancels is not there, so nothing was deleted', incoming.title);
    return [];
  }
  requireDelete(scope, incoming);
  const occurrenceDate = held.occurrence === undefined ? undefined : formatMoment(held.occurrence);
  const span = override.isRange ? 'future-events' : undefined;
  const { steps } = await planDelete([{ id: held.id, occurrenceDate, span }], scope.context);
  return steps.map((step) =>
    followedBy(step, () => {
      mark(change);
      return [{ ...briefRecord(scope, held), result: 'cancelled' }];
    }),
  );
}

function update(change: OccurrenceChange): Step {
  const { destination, incoming, series, override, slot, base, next, member, held } = change;
  const { scope, report } = destination;
  const { verbatim } = scope.store;
  const { start, length } = override;
  const instance: Instance = { slot: override.slot, part: override, start, end: endOfLength(start, length) };
  const given = importedFields(series, instance);
  const after = { title: given.title, startDate: formatMoment(given.start), endDate: formatMoment(given.end) };
  const merge = detailsMerger(incoming.uid, base, next, held ?? member.item);
  const { id } = member.item;
  if (verbatim) {
    requireShown(scope);
    return updateStep(scope, { current: held ?? member.item, ref: { id } }, after, async () => {
      const { lost } = await verbatim.revise(id, (stored) => mergeOccurrence(stored, series, override, merge));
      mark(change);
      noteLost(lost, incoming, report);
      return { saved: (await scope.store.get([{ id, occurrence: slot }]))[0] };
    });
  }
  if (override.isRange) throw new LeftOut('this store cannot take an update of all later occurrences from a file');
  if (!held) {
    const writes: EventWrites = { edited: [], deleted: [], extra: [[slot, given]], hasCancelled: false };
    const slotHash = hashOf(incoming.uid, slot);
    const own = { ...member.mark, slot: slotHash, occurrences: { [slotHash]: next } };
    return importStep(destination, creationOf(destination, incoming, writes), () => own, false);
  }
  requireShown(scope, changedByFile(base, next));
  const fields = storableFields(destination, incoming, given);
  const ref = { id, occurrence: held.occurrence };
  return updateStep(scope, { current: held, ref }, after, async () => {
    const { event } = await scope.store.update(ref, eventPatch(held, merge(fields), fields));
    mark(change, event.id);
    return { saved: event };
  });
}

export async function changeOccurrences(
  given: EventDestination,
  incoming: IncomingItem,
  earlier: EarlierEvent,
): Promise<Step[]> {
  const { scope, report } = given;
  const [first] = earlier.members;
  if (!first) return [];
  const series = readSeries(incoming.item);
  const start = first.item.occurrence ?? first.item.start;
  const anchor = timeOf(start, clockFor(start, first.item.timeZone));
  const steps: Step[] = [];
  for (const override of series.overrides.values()) {
    const slot = alignTo(anchor, override.slot).moment;
    const next = revisionOf(incoming.uid, partContent(series, override));
    const { standing, base } = compareOccurrence(incoming, earlier, slot, next);
    if (standing !== 'newer') {
      report.note(UNCHANGED[standing], incoming.title);
      continue;
    }
    const { member = first, held } = (await locate(scope, earlier, slot, hashOf(incoming.uid, slot))) ?? {};
    const destination = { ...given, target: scope.writable(member.item.collectionId) };
    const change = { destination, incoming, series, override, slot, base, next, member, held };
    steps.push(
      ...(incoming.isCancellation || hasCancelledStatus({ part: override }) ? await cancel(change) : [update(change)]),
    );
  }
  return steps;
}
