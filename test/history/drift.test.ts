/** What apps and servers change in an event after it is saved, with no word from the user. */
import { describe, expect, test } from 'vitest';
import { editStandin, standinEvent } from '../support/helper.ts';
import { serve } from '../support/product.ts';
import { editItemFile, STORES } from '../support/stores.ts';

const EVENTS = 'calendar_events';
const DENTIST = {
  action: 'create',
  startDate: '2027-03-10T09:00',
  timezone: 'America/New_York',
  location: 'Pier',
  alarms: [{ relativeOffset: -600 }],
};
const ALERT = 'BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:-PT30M\r\nEND:VALARM\r\nEND:VEVENT';

/** Each as the stand-in EventKit holds it, and as a replacement in the event's file. */
const CHANGES = {
  'a sound': [{ alarms: [{ offset: -600, sound: 'Chord' }] }, ['ACTION:DISPLAY', 'ACTION:AUDIO']],
  coordinates: [{ place: { latitude: 1, longitude: 2 } }, ['LOCATION:Pier', '$&\r\nGEO:1;2']],
  'a respelt zone': [{ timeZone: 'US/Eastern' }, [/America\/New_York/g, 'US/Eastern']],
  'an added alert': [{ alarms: [{ offset: -600 }, { offset: -1800 }] }, ['END:VEVENT', ALERT]],
  'a moved alert': [{ alarms: [{ offset: -300 }] }, ['-PT10M', '-PT5M']],
  'another location': [{ location: 'Hall', place: { latitude: 1, longitude: 2 } }, [':Pier', ':Hall\r\nGEO:1;2']],
};

for (const store of STORES.filter(({ name }) => name === 'local' || name === 'eventkit')) {
  describe.skipIf(store.skip)(`undo on ${store.name}`, () => {
    test('looks past what apps change, and past an added alert only to take back a create', async () => {
      const server = await serve({ env: await store.open() });
      async function undoAfter(what, action) {
        let change = await server.call(EVENTS, { ...DENTIST, title: `${action} ${what}` });
        const [{ id }] = change.records;
        if (action === 'update') change = await server.call(EVENTS, { action, id, title: `Renamed ${what}` });
        const [fields, replacement] = CHANGES[what];
        if (store.name === 'local') editItemFile(server.env, id, (text) => text.replace(...replacement));
        else editStandin(server.env.EVENTKIT_STANDIN_DATA, (data) => Object.assign(standinEvent(data, id), fields));
        return server.call('history', { action: 'undo', id: change.changeId }).then(
          ({ records }) => records[0].result,
          ({ message }) => /conflict/.exec(message)?.[0] ?? message,
        );
      }
      const outcomes = {};
      for (const what in CHANGES) outcomes[what] = [await undoAfter(what, 'create'), await undoAfter(what, 'update')];
      expect(outcomes).toEqual({
        'a sound': ['deleted', 'restored'],
        coordinates: ['deleted', 'restored'],
        'a respelt zone': ['deleted', 'restored'],
        'an added alert': ['deleted', 'conflict'],
        'a moved alert': ['conflict', 'conflict'],
        'another location': ['conflict', 'conflict'],
      });
    });
  });
}
