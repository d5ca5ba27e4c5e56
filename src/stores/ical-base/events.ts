import { AppError } from '../../core/errors.ts';
import { endOf, formatMoment, type Moment, overlaps, startOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import {
  deleteOccurrence,
  ownComponent,
  restoreOccurrence,
  updateOccurrence,
} from '../../ical/events/edit-occurrence.ts';
import { exceptionsOf } from '../../ical/events/exceptions.ts';
import { eventRow, toEvent } from '../../ical/events/fields.ts';
import { firstInstance, hasInstances, type Instance, instanceAt, instancesIn } from '../../ical/events/instances.ts';
import { newEvent, updateOneOff } from '../../ical/events/one-off.ts';
import { unreached } from '../../ical/events/people.ts';
import { addAttendees, asNewRevision, hasAttendees, setAnswer } from '../../ical/events/scheduling.ts';
import { readSeries, type Series } from '../../ical/events/series.ts';
import { relationsOf, toPlannerSeries } from '../../ical/events/to-planner.ts';
import { asNextPiece, asOwnEvent, writeSeries } from '../../ical/events/write-series.ts';
import { reasonOf } from '../../ical/format/unreadable.ts';
import { extrasIn, withLines } from '../../ical/items/extras.ts';
import { type Identity, parseWarnings, scheduleWarning, titleOf } from '../../ical/items/fields.ts';
import type { IcalItem } from '../../ical/items/item.ts';
import { unshownDigest } from '../../ical/items/unshown.ts';
import { isWithinDay } from '../../ical/time/rule.ts';
import { mostInstances } from '../../ical/time/rule-size.ts';
import { type Access, withoutHidden } from '../../model/access.ts';
import type { Patch } from '../../model/patch.ts';
import type { SeriesChange } from '../../model/series/change.ts';
import { comparedTitle } from '../../model/series/pieces.ts';
import type { Series as PlannerSeries } from '../../model/series/series.ts';
import type { CalendarEvent, EventFields, EventRow } from '../../model/types.ts';
import { seriesChanged } from '../errors.ts';
import type {
  EventQuery,
  EventStore,
  Extras,
  Found,
  ItemRef,
  Restored,
  SavedEvent,
  SavedSeries,
  Snapshot,
} from '../store.ts';
import type { Backend } from './backend.ts';
import { type CatalogEntry, nameInWarning } from './catalog.ts';
import type { Located } from './item-repository.ts';
import { IcalStore, serializedIn } from './store.ts';

/** A one-off event is kept as its row alone. */
type Summary = { title: string; doubts?: string } & ({ row: EventRow; from: number; to: number } | { series: Series });

/** How many occurrences one read takes from all the series that repeat within a day. */
const FREQUENT_OCCURRENCES = 50_000;
const TOO_FREQUENT = 'series that repeat within a day are over the limit of 50,000 occurrences in one read';

const OCCURRENCES = 200_000;

function tooManyOccurrences(): AppError {
  return new AppError(
    'limit_exceeded',
    'These dates hold more than the limit of 200,000 occurrences in one read. Give fewer days, or name one calendar.',
  );
}

function frequentRules({ summary }: CatalogEntry<Summary>): Series['rules'] | undefined {
  return summary && 'series' in summary && summary.series.rules.some(isWithinDay) ? summary.series.rules : undefined;
}

function occurrenceIn(series: Series, occurrence: Moment): Instance {
  const instance = instanceAt(series, occurrence);
  if (instance) return instance;
  const when = formatMoment(occurrence);
  throw new AppError('not_found', `The event has no occurrence at ${when}. Read again to get its occurrenceDate.`);
}

function stillThere(located: Located | undefined): Located {
  if (located) return located;
  throw new AppError('not_saved', 'The event is gone. Read again to see what is there.');
}

function isUsedUp(item: IcalItem): boolean {
  return item.components.length === 0 || !hasInstances(readSeries(item));
}

export class IcalEvents extends IcalStore<CalendarEvent, Summary> implements EventStore {
  constructor(backend: Backend, access: Access) {
    super(backend, access, 'VEVENT');
  }

  async find(query: EventQuery): Promise<Found<EventRow>> {
    const listed = await this.listed(query.collectionId);
    const found: Found<EventRow> = { rows: [], warnings: [...listed.warnings] };
    const frequent: { entry: CatalogEntry<Summary>; size: number }[] = [];
    for (const group of listed.groups) {
      for (const entries of group.values()) {
        for (const entry of entries) {
          const rules = frequentRules(entry);
          if (rules) frequent.push({ entry, size: mostInstances(rules, query.from - DAY, query.to + DAY) });
          else this.collect(entry, query, found);
          if (found.rows.length > OCCURRENCES) throw tooManyOccurrences();
        }
      }
    }
    // The smallest go first, so that a flood of dense series costs no ordinary one its place.
    const most = found.rows.length + FREQUENT_OCCURRENCES;
    for (const { entry, size } of frequent.sort((a, b) => a.size - b.size)) {
      if (found.rows.length < most || size === 0) this.collect(entry, query, found);
      else found.warnings.push(`${nameInWarning(entry.summary?.title, entry)} was left out: ${TOO_FREQUENT}.`);
    }
    return found;
  }

  get(refs: (ItemRef & { near?: Moment })[]): Promise<CalendarEvent[]> {
    return this.readAll(
      refs,
      refs.every(({ near }) => near !== undefined),
    );
  }

  async extrasOf({ id, occurrence }: ItemRef): Promise<Extras> {
    const series = readSeries(await this.items.openById(id));
    const { part } = occurrence === undefined ? firstInstance(series) : occurrenceIn(series, occurrence);
    return extrasIn(part.component, this.access.details);
  }

  create(fields: EventFields, extras?: Extras): Promise<CalendarEvent> {
    return this.add(fields.collectionId, () => withLines(newEvent(fields), extras?.lines));
  }

  async update({ id, occurrence }: ItemRef, patch: Patch<EventFields>): Promise<SavedEvent> {
    const { saved } = await this.edit(id, (item) => {
      const series = readSeries(item);
      if (occurrence !== undefined) updateOccurrence(series, occurrenceIn(series, occurrence), patch);
      else if (series.repeats) throw seriesChanged();
      else updateOneOff(series, patch);
      return { collectionId: patch.collectionId };
    });
    const located = stillThere(saved);
    return { event: await this.readBack(located, { id: located.id, occurrence }) };
  }

  async delete({ id, occurrence }: ItemRef): Promise<void> {
    if (occurrence === undefined) return this.items.remove(await this.writable(id));
    await this.edit(id, (item) => {
      const series = readSeries(item);
      deleteOccurrence(series, occurrenceIn(series, occurrence));
      return { isGone: isUsedUp(item) };
    });
  }

  async series(id: string): Promise<PlannerSeries | undefined> {
    const [located] = (await this.items.locate([id])).found;
    const series = located && readSeries(this.items.open(located.uid, located.resource), this.ownAddresses);
    return located && series?.repeats ? toPlannerSeries(series, located) : undefined;
  }

  async relatives(collectionId: string, ids: string[]): Promise<PlannerSeries[]> {
    const { groups } = await this.listed(collectionId);
    const all = groups
      .flatMap((group) => [...group.values()].flat())
      .flatMap((entry) => (entry.summary && 'series' in entry.summary ? { entry, ...entry.summary } : []));
    const namesOf = ({ series }: { series: Series }): string[] => Object.values(relationsOf(series)).flat();
    const asked = all.filter(({ entry }) => ids.includes(entry.id));
    const titles = new Set(asked.map(({ title }) => comparedTitle(title)));
    const names = new Set(asked.flatMap(namesOf));
    return all
      .filter((each) => titles.has(comparedTitle(each.title)) || namesOf(each).some((name) => names.has(name)))
      .map(({ series, entry }) => toPlannerSeries(series, entry));
  }

  async saveSeries({ before, after, later, setApart }: SeriesChange): Promise<SavedSeries> {
    const { id } = before.fields;
    const { collectionId } = (after ?? before).fields;
    // These come first, so that a failure half way leaves an occurrence twice, and loses none.
    const ownIds: string[] = [];
    for (const edit of setApart) {
      const { uid, resource } = await this.writable(id);
      ownIds.push((await this.add(collectionId, () => asOwnEvent(this.items.open(uid, resource), before, edit))).id);
    }
    const { saved, added } = await this.edit(id, (item) => {
      const next = later && writeSeries(asNextPiece(item), before, later);
      if (after) writeSeries(item, before, after);
      return { collectionId, added: next, isGone: !after };
    });
    return { id: saved?.id, laterId: added?.id, ownIds };
  }

  get sendsEverySave(): boolean | undefined {
    return this.backend.owner?.sendsEverySave;
  }

  get invite(): EventStore['invite'] {
    if (!this.backend.owner?.schedules) return undefined;
    return async ({ id }, addresses) => {
      let added: string[] = [];
      let organizer: string[] = [];
      const { saved } = await this.edit(id, (item, holder) => {
        [added, organizer] = [addAttendees(item, addresses, holder), holder];
        return {};
      });
      const { uid, resource } = stillThere(saved);
      const missed = [...unreached(this.items.open(uid, resource).components, organizer).keys()];
      return added.filter((address) => !missed.some((each) => each.toLowerCase() === address.toLowerCase()));
    };
  }

  get respond(): EventStore['respond'] {
    if (!this.backend.owner?.schedules) return undefined;
    return async ({ id, occurrence }, answer) => {
      const { saved } = await this.edit(id, (item) => {
        const series = readSeries(item);
        const own = occurrence === undefined ? undefined : ownComponent(series, occurrenceIn(series, occurrence));
        for (const component of own ? [own] : item.components) setAnswer(component, answer, this.ownAddresses);
        return {};
      });
      return this.readBack(stillThere(saved), { id, occurrence });
    };
  }

  override discard(current: Snapshot<CalendarEvent>): Promise<void> {
    return this.delete(current.ref);
  }

  override async restore(wanted: Snapshot<CalendarEvent>, current?: Snapshot<CalendarEvent>): Promise<Restored> {
    const { occurrence } = wanted.ref;
    if (occurrence === undefined) return super.restore(wanted, current);
    const serialized = serializedIn(wanted);
    const earlier = (): Series => readSeries(this.items.open(serialized.uid, serialized));
    const { id } = current?.ref ?? wanted.ref;
    const [located] = (await this.items.locate([id])).found;
    if (located) {
      await this.edit(id, (item, holder) => {
        restoreOccurrence(readSeries(item), earlier(), occurrence);
        asNewRevision(item, this.items.open(located.uid, located.resource), holder);
        const series = readSeries(item);
        if (series.master && !instanceAt(series, occurrence)) throw seriesChanged();
        return {};
      });
      return { ref: { id, occurrence } };
    }
    // The series may come back only if it went because this was its last occurrence.

    const series = earlier();
    deleteOccurrence(series, occurrenceIn(series, occurrence));
    if (!isUsedUp(series.item)) throw seriesChanged();
    return super.restore(wanted);
  }

  protected summarize(item: IcalItem, identity: Identity): Summary {
    const series = readSeries(item, this.ownAddresses);
    const starts = [series.anchor, ...[...series.overrides.values()].map(({ start }) => start)];
    const doubts = scheduleWarning(starts, series.rules) ?? parseWarnings(item)[0];
    if (series.repeats) return { title: titleOf(item), doubts, series };
    const row = withoutHidden(eventRow(series, firstInstance(series), identity), this.access);
    return { title: row.title, doubts, row, from: startOf(row.start), to: endOf(row.end) };
  }

  protected describe(
    item: IcalItem,
    identity: Identity,
    { occurrence }: ItemRef,
  ): Omit<Snapshot<CalendarEvent>, 'ref'> | undefined {
    const series = readSeries(item, this.ownAddresses);
    const instance = occurrence === undefined ? firstInstance(series) : instanceAt(series, occurrence);
    if (!instance) return undefined;
    const isSeries = occurrence === undefined && series.repeats;
    const exceptions = isSeries ? exceptionsOf(series) : unshownDigest(instance.part.component);
    const event = toEvent(series, instance, identity);
    return { item: isSeries && hasAttendees(item) ? { ...event, hasAttendees: true } : event, exceptions };
  }

  private collect(entry: CatalogEntry<Summary>, query: EventQuery, { rows, warnings }: Found<EventRow>): void {
    const { summary, id } = entry;
    if (!summary) return;
    const before = rows.length;
    if ('row' in summary) {
      const { row, from, to } = summary;
      if (from < query.to && to >= query.from && overlaps(row, query)) rows.push(row.id === id ? row : { ...row, id });
    } else {
      try {
        // Occurrences of one component differ only in their times, so its text is read once.
        const firsts = new Map<object, EventRow>();
        for (const instance of instancesIn(summary.series, query)) {
          const { part, slot, start, end } = instance;
          const first = firsts.get(part) ?? withoutHidden(eventRow(summary.series, instance, entry), this.access);
          firsts.set(part, first);
          rows.push({ ...first, occurrence: slot.moment, start: start.moment, end });
        }
      } catch (error) {
        warnings.push(`${nameInWarning(summary.title, entry)} was left out: ${reasonOf(error)}.`);
      }
    }
    if (summary.doubts && (rows.length > before || 'series' in summary)) {
      warnings.push(`${nameInWarning(summary.title, entry)}: ${summary.doubts}.`);
    }
  }
}
