import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { previewed } from '../../core/results/split-record.ts';
import { shortId } from '../../core/short-id.ts';
import { formatMoment, formatOptional, isDay, type Moment } from '../../core/time/moment.ts';
import { localZone } from '../../core/time/zone.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import type { EventScope, View } from '../collections/scope.ts';
import { viewOf } from '../collections/scope.ts';
import { alarmRecords } from '../items/alarms.ts';
import { ruleRecords } from '../items/rules/record.ts';
import { joinUrlsOf } from './join/join-url.ts';
import { myStatusOf } from './people/people.ts';

type Shown = EventFields & Partial<CalendarEvent> & { continuesAs?: string };

const ATTENDEES_LISTED = 8;

function utc(moment: Moment): string | undefined {
  return isDay(moment) ? undefined : new Date(moment).toISOString();
}

function compactFields({ timeZone, availability, status, attendees = [], isDeclined }: Shown): ResultRecord {
  const isShort = attendees.length <= ATTENDEES_LISTED;
  return {
    timeZone: timeZone === localZone() ? undefined : timeZone,
    availability: availability === 'busy' ? undefined : availability,
    status: status === 'confirmed' ? undefined : status,
    isDeclined: isDeclined || undefined,
    attendees: isShort
      ? attendees.map(({ name, url, status, isUnreached }) => ({ name, url, status, isUnreached }))
      : undefined,
    attendeeCount: isShort ? undefined : attendees.length,
  };
}

function allFields(event: Shown): ResultRecord {
  return {
    startDateISO: utc(event.start),
    endDateISO: utc(event.end),
    timeZone: event.timeZone,
    availability: event.isStatusUnread ? undefined : (event.availability ?? 'not-supported'),
    status: event.isStatusUnread ? undefined : (event.status ?? 'none'),
    isDeclined: event.isDeclined || undefined,
    attendees: event.attendees,
    storeId: event.id,
    calendarId: event.collectionId,
    externalId: event.externalId,
    creationDate: formatOptional(event.createdAt),
    lastModifiedDate: formatOptional(event.modifiedAt),
  };
}

export function eventRecord(event: Shown, calendar: string, { detail, seesDetails }: View): ResultRecord {
  const { notes, location, place, url } = event;
  const [joinUrl, ...otherJoinUrls] = seesDetails ? joinUrlsOf(event) : [];
  return {
    id: event.id && shortId(event.id),
    title: event.title,
    ...withoutEmpty({
      calendar,
      startDate: formatMoment(event.start),
      endDate: formatMoment(event.end),
      isAllDay: isDay(event.start),
      travelMinutes: event.travelMinutes,
      occurrenceDate: formatOptional(event.occurrence),
      isDetached: event.isDetached || undefined,
      myStatus: myStatusOf(event),
      ...(seesDetails && {
        location,
        structuredLocation: place,
        url,
        joinUrl,
        otherJoinUrls,
        ...(detail ? { notes } : previewed('notes', notes)),
      }),
      alarms: alarmRecords(event.alarms, { detail, seesDetails }),
      recurrenceRules: ruleRecords(event.rules),
      continuesAs: event.continuesAs,
      organizer: event.organizer,
      ...(detail ? allFields(event) : compactFields(event)),
    }),
  };
}

/** The record that a write shows and returns. */
export function writtenRecord(scope: EventScope, event: Shown): ResultRecord {
  const isStatusUnread = scope.store.lacks.availability !== undefined;
  return eventRecord(scope.redact({ ...event, isStatusUnread }), scope.titleOf(event), viewOf(scope, true));
}
