/** Calendar for a host that macOS denies EventKit: read from its database, written by script. */

import { AppError, notFound, quote } from '../../../core/errors.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { expandRules } from '../../../ical/time/series-rules.ts';
import type { Saved } from '../../../macos/jxa/steps.js';
import type { ScriptRunner } from '../../../macos/osascript.ts';
import type { Access } from '../../../model/access.ts';
import { applyPatch } from '../../../model/patch.ts';
import { asWhole, plainSeries } from '../../../model/series/series.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { EventStore, Feature, ItemRef } from '../../store.ts';
import { cannotScript, putByScript, removeByScript, type Writer } from '../writer.ts';
import type script from './calendar.jxa.js';
import type { Outcome } from './calendar.jxa.js';
import { type CalendarDatabase, openCalendarDatabase } from './database.ts';
import { findOccurrences } from './occurrences.ts';
import { eventIdsIn, extrasOf, readStoredEvents } from './read.ts';
import { CALENDAR_LACKS, checkUpdate, eventValues, requireWritableRule, SERIES_STAYS } from './values.ts';

const HIDDEN_EXTRAS = /attachments|video call|coordinates/;

function saved(outcome: Outcome): Saved {
  if (outcome === 'missing')
    throw new AppError(
      'not_found',
      'Calendar.app does not show this event or calendar, and nothing was changed. Open Calendar, let it sync, and try again.',
    );
  if (outcome === 'ambiguous')
    throw new AppError(
      'ambiguous',
      'Calendar.app has more than one match, so nothing was changed. Do this in Calendar.',
    );
  return outcome;
}

/** The apps refuse a lacking feature while planning. This second check guards every other path to Calendar. */
function lacking(feature: Feature): never {
  throw new AppError('unsupported', `The scripted store cannot do this. ${CALENDAR_LACKS[feature]}`);
}

export function openScriptedEvents(access: Access, { library, helper }: Settings): EventStore {
  const everything = { ...access, details: true, people: true };
  const open = (): Promise<CalendarDatabase> => openCalendarDatabase(library, access.allowlist);

  async function runner(): Promise<ScriptRunner<(typeof script)['operations']>> {
    const [{ scriptRunner }, text] = await Promise.all([
      import('../../../macos/osascript.ts'),
      import('./calendar.jxa.js'),
    ]);
    return scriptRunner('Calendar', text.default, helper);
  }

  async function nameOf({ collectionId }: EventFields): Promise<string> {
    const calendar = (await open()).visible.find(({ id }) => id === collectionId);
    if (!calendar) throw notFound('Calendar', collectionId);
    return calendar.title;
  }

  const writer: Writer<EventFields, CalendarEvent> = {
    app: 'Calendar',
    read: async (id) => readStoredEvents(await open(), [{ id }], everything)[0],
    async send(wanted, current) {
      const [{ write }, calendar] = await Promise.all([runner(), nameOf(wanted)]);
      const { times, texts } = eventValues(wanted, current);
      if (!current && times) return saved(await write('create', { calendar, times, texts }));
      const address = { calendar, uid: current?.id ?? '', repeats: current?.occurrence !== undefined };
      return saved(await write('update', { ...address, times, texts }));
    },
    async sendDelete(event) {
      if (event.occurrence !== undefined) lacking('seriesRemoval');
      saved(await (await runner()).write('remove', { calendar: await nameOf(event), uid: event.id }));
    },
    holds(event, wanted) {
      const { times, texts } = eventValues(wanted, event);
      return event.collectionId === wanted.collectionId && !times && Object.keys(texts).length === 0;
    },
    needsCopy: (current, wanted) => current.collectionId !== wanted.collectionId,
  };

  async function whole({ id, occurrence }: ItemRef): Promise<CalendarEvent> {
    if (occurrence !== undefined) lacking('occurrenceWrites');
    const event = await writer.read(id);
    if (!event) throw notFound('Event', id);
    return event;
  }

  const store: EventStore = {
    name: 'scripted',
    lacks: CALENDAR_LACKS,
    cannotRestore: 'attendees, alarms, attachments, coordinates, availability and time zone',
    async collections() {
      const { visible, hiddenCount } = await open();
      return { visible, hiddenCount };
    },
    createCollection: async () => lacking('collectionWrites'),
    updateCollection: async () => lacking('collectionWrites'),
    deleteCollection: async () => lacking('collectionWrites'),
    contents: async (collectionId) => eventIdsIn(await open(), collectionId),
    async checkWrite(before, after) {
      const opened = await open();
      if (after && before?.collectionId !== after.collectionId && opened.namesakes.has(after.collectionId)) {
        const name = quote(await nameOf(after));
        throw cannotScript(
          `a script finds a calendar by name, and ${name} is the name of more than one until you rename it`,
          'Calendar',
        );
      }
      if (!before && after?.rules?.length) requireWritableRule(after);
      if (!before) return after?.rules?.length ? [SERIES_STAYS] : [];
      const current = await whole({ id: before.id });
      const extras = extrasOf(opened, current);
      // Where the policy hides the location, both of the app's copies lack it.
      const location = before.location === after?.location ? current.location : after?.location;
      if (after) return checkUpdate(current, extras, { ...after, location });
      const lost = extras.beyondScripts.join(', ');
      return lost ? [`Undo brings ${quote(current.title)} back without ${lost}.`] : [];
    },

    async extrasOf({ id }) {
      const { beyondScripts } = extrasOf(await open(), await whole({ id }));
      return { lost: access.details ? beyondScripts : beyondScripts.filter((words) => !HIDDEN_EXTRAS.test(words)) };
    },

    listedRange: async () => (await open()).cache.range,
    find: async (query) => findOccurrences(await open(), query, access),
    get: async (refs) => readStoredEvents(await open(), refs, access),
    create: (fields) => putByScript(writer, fields),
    async update(ref, patch) {
      const current = await whole(ref);
      return { event: await putByScript(writer, applyPatch<EventFields>(current, patch), current) };
    },
    // `checkWrite` refuses to reschedule a series that has exceptions, so the planner need not know them.
    async series(id) {
      const event = await writer.read(id);
      if (event?.occurrence === undefined) return undefined;
      const series = plainSeries(event, expandRules);
      return event.rules ? series : { ...series, added: [{ slot: series.anchor }] };
    },
    async saveSeries({ before, after, cut }) {
      if (!after) lacking('seriesRemoval');
      if (cut !== undefined || after.deleted.length > 0) lacking('occurrenceWrites');
      const { id } = await putByScript(writer, asWhole(after), await whole({ id: before.fields.id }));
      return { id, ownIds: [] };
    },
    delete: async (target) => removeByScript(writer, await whole(target)),
    invite: async (event, addresses) =>
      (await import('../../../macos/calendar/invite.ts')).inviteByScript(store, event, addresses, helper),

    async snapshot(ref) {
      const opened = await open();
      const [item] = readStoredEvents(opened, [ref], everything);
      return item && { ref, item, exceptions: extrasOf(opened, item).exceptions };
    },
    restore: async ({ item }, current) => ({ ref: { id: (await putByScript(writer, item, current?.item)).id } }),
    discard: async ({ ref }) => removeByScript(writer, await whole(ref)),
    close: async () => {},
  };
  return store;
}
