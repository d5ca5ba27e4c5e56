/** A file that updates or cancels single occurrences of a series that was imported before. */
import type { Applied, Step } from '../../../core/gate/plan.ts';
import { formatMoment, type Moment } from '../../../core/time/moment.ts';
import { readConferenceUrls } from '../../../ical/events/conference.ts';
import type { Instance } from '../../../ical/events/instances.ts';
import { endOfLength, type Override, readSeries, type Series } from '../../../ical/events/series.ts';
import { alignTo, clockFor, timeOf } from '../../../ical/time/clock.ts';
import { mergeOccurrence } from '../../../ical/transfer/merge.ts';
import {
  type EventWrites,
  hasCancelledStatus,
  type ImportedFields,
  importedFields,
} from '../../../ical/transfer/to-model.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { Revision } from '../../../stores/import-record.ts';
import type { ItemRef } from '../../../stores/store.ts';
import { planDelete, writtenRecord } from '../../calendar/index.ts';
import type { EventScope } from '../../collections/scope.ts';
import { briefRecord, extended, LeftOut, requireDelete, requireShown, updateStep } from './change.ts';
import { importStep } from './create.ts';
import type { ImportedItem } from './earlier.ts';
import { partContent } from './event-content.ts';
import { creationOf, type EventDestination, storableFields } from './event-creates.ts';
import { detailsMerger, eventPatch } from './event-merge.ts';
import { type EarlierEvent, eventWriter } from './event-updates.ts';
import type { IncomingItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { markOccurrence } from './marks.ts';
import { compareOccurrence } from './order.ts';
import { UNCHANGED } from './report.ts';
import { changedByFile, hashOf, keepsTitle, revisionOf } from './revision.ts';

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

function mark({ destination, incoming, member, slot, next }: OccurrenceChange, id = member.item.id): Promise<void> {
  return markOccurrence(destination, id, { ...member.mark, isCancelled: true }, hashOf(incoming.uid, slot), next);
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
  // The mark comes first, so that no crash lets an older file bring the occurrence back. The delete may take it along.
  const last = async (): Promise<Partial<Applied>> => {
    await mark(change);
    return { records: [{ ...briefRecord(scope, held), result: 'cancelled' }] };
  };
  return steps.map((step) => extended(step, { first: () => mark(change), last }));
}

function update(change: OccurrenceChange): Step {
  const { destination, incoming, series, override, slot, base, next, member, held } = change;
  const { scope, report } = destination;
  const { verbatim } = scope.store;
  const { start, length } = override;
  const instance: Instance = { slot: override.slot, part: override, start, end: endOfLength(start, length) };
  const given = importedFields(series, instance);
  const merge = detailsMerger(incoming.uid, base, next, held ?? member.item);
  const { id } = member.item;
  const step = (ref: ItemRef, fields: ImportedFields, write: () => Promise<{ saved?: CalendarEvent }>): Step => {
    const current = held ?? member.item;
    const { start, end, timeZone } = fields;
    const conferenceUrls = verbatim ? readConferenceUrls(override.component) : current.conferenceUrls;
    const before = { ...writtenRecord(scope, current), ...(!held && { startDate: undefined, endDate: undefined }) };
    const after = writtenRecord(scope, { ...current, ...merge(fields), start, end, timeZone, conferenceUrls });
    const label = `${scope.label(current)}, at ${formatMoment(slot)}${override.isRange ? ' and later' : ''}`;
    return { ...updateStep(eventWriter(scope), { current, ref }, { before, after }, write), label };
  };
  if (verbatim) {
    requireShown(scope);
    return step({ id }, given, async () => {
      const { lost } = await verbatim.revise(id, (stored) => mergeOccurrence(stored, series, override, merge));
      await mark(change);
      noteLost(lost, incoming, report);
      return { saved: (await scope.store.get([{ id, occurrence: slot }]))[0] };
    });
  }
  if (override.isRange) throw new LeftOut('this store cannot take an update of all later occurrences from a file');
  if (!held) {
    const writes: EventWrites = { edited: [], deleted: [], extra: [[slot, given]], hasCancelled: false };
    const slotHash = hashOf(incoming.uid, slot);
    const own = { ...member.mark, slot: slotHash, occurrences: { [slotHash]: next } };
    return importStep(
      destination,
      creationOf(destination, incoming, writes, () => own),
      false,
    );
  }
  requireShown(scope, changedByFile(base, next));
  const fields = storableFields(destination, incoming, given);
  const ref = { id, occurrence: held.occurrence };
  return step(ref, fields, async () => {
    const { event } = await scope.store.update(ref, eventPatch(held, merge(fields), fields));
    await mark(change, event.id);
    return { saved: event };
  });
}

export async function changeOccurrences(
  given: EventDestination,
  incoming: IncomingItem,
  earlier: EarlierEvent,
): Promise<Step[] | 'unrelated'> {
  const { scope, report } = given;
  const [first] = earlier.members;
  if (!first) return [];
  const series = readSeries(incoming.item);
  const start = first.item.occurrence ?? first.item.start;
  const anchor = timeOf(start, clockFor(start, first.item.timeZone));
  // With no organiser, a UID alone proves nothing: the file must keep the title, or name a date that the series has.
  let isRelated = incoming.organizer !== '' || keepsTitle(incoming.revision, earlier.mark.revision);
  for (const override of series.overrides.values()) {
    const slot = alignTo(anchor, override.slot).moment;
    const slotHash = hashOf(incoming.uid, slot);
    isRelated ||= earlier.marks.some(({ occurrences }) => occurrences?.[slotHash]);
    isRelated ||= (await locate(scope, earlier, slot, slotHash)) !== undefined;
  }
  if (!isRelated) return 'unrelated';
  const steps: Step[] = [];
  for (const override of series.overrides.values()) {
    const slot = alignTo(anchor, override.slot).moment;
    const next = revisionOf(incoming.uid, partContent(series, override));
    const cancels = incoming.isCancellation || hasCancelledStatus({ part: override });
    const { standing, base } = compareOccurrence(incoming.uid, earlier, slot, next, cancels);
    if (standing !== 'newer') {
      report.note(UNCHANGED[standing], incoming.title);
      continue;
    }
    const { member = first, held } = (await locate(scope, earlier, slot, hashOf(incoming.uid, slot))) ?? {};
    const destination = { ...given, target: scope.writable(member.item.collectionId) };
    const change = { destination, incoming, series, override, slot, base, next, member, held };
    steps.push(...(cancels ? await cancel(change) : [update(change)]));
  }
  return steps;
}
