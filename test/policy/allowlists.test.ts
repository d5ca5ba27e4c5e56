import { describe, expect, test } from 'vitest';
import { confirming, serve } from '../support/product.ts';
import { can, given, provide, STORES } from '../support/stores.ts';

const EVENT = { action: 'create', title: 'Review', startDate: '2027-03-10T09:00', endDate: '2027-03-10T10:00' };

for (const store of STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    const lists = async (server) => (await server.all('reminders_lists', {})).map(({ title }) => title);

    test('an empty allowlist shows nothing, and a create uses the default list only if that is allowed', async () => {
      const open = await serve({ env: await store.open() });
      await open.call('reminders_tasks', { action: 'create', title: 'Milk' });
      await open.call('calendar_events', EVENT);
      await open.call('reminders_lists', { action: 'create', name: 'Work' });
      const none = await serve({ env: { ...open.env, REMINDERS_LISTS: '', CALENDAR_CALENDARS: 'Absent' } });
      for (const tool of ['reminders_tasks', 'reminders_lists', 'calendar_calendars', 'history'])
        expect(await none.all(tool, {})).toEqual([]);
      expect(await none.all('calendar_events', { startDate: '2027-03-10' })).toEqual([]);
      const work = await serve({ env: { ...open.env, REMINDERS_LISTS: 'work' } });
      expect(await work.refusal('reminders_tasks', { action: 'create', title: 'x' })).toMatch(
        /targetList: is required.*Choose from: "Work"\.$/,
      );
    });

    test('creating, renaming or deleting a list cannot widen what is visible', async () => {
      const open = await serve({ env: await store.open() });
      const ids = [];
      for (const name of ['Work', 'WORK', 'Home'])
        ids.push((await open.one('reminders_lists', { action: 'create', name })).id);
      const server = await serve({ env: { ...open.env, REMINDERS_LISTS: `Work,Later,${ids[2]}` } });
      expect(await lists(server)).toEqual(['Home', 'Work']);
      for (const input of [
        { action: 'create', name: 'Reminders' },
        { action: 'update', name: 'Work', newName: 'Later' },
        { action: 'delete', name: 'Work' },
      ]) {
        expect(await server.refusal('reminders_lists', input)).toMatch(/^forbidden: .*REMINDERS_LISTS/);
      }
      await server.call('reminders_lists', { action: 'create', name: 'Later' });
      await server.call('reminders_lists', { action: 'update', name: 'Home', newName: 'House' });
      expect(await lists(server)).toEqual(['House', 'Later', 'Work']);
    });

    test('hidden text survives an edit, a deletion and their undoing, and cannot be replaced', async () => {
      const open = await serve({ env: await store.open() });
      const task = await open.one('reminders_tasks', {
        action: 'create',
        title: 'Milk',
        note: 'Hidden',
        ...given(store, 'reminderUrl', { url: 'https://example.com' }),
      });
      const noted = await open.call('reminders_tasks', { action: 'update', id: task.id, appendNote: 'too' });
      const server = await serve({ env: { ...open.env, REMINDERS_ALLOW_NOTES: 'false' } });
      for (const input of [{ note: 'x' }, { addTags: ['a'] }, { clear: ['url'] }, { items: [{ appendNote: 'x' }] }]) {
        expect(await server.refusal('reminders_tasks', { action: 'update', id: task.id, ...input })).toMatch(
          /^forbidden/,
        );
      }
      expect(await server.refusal('history', { action: 'undo', id: noted.changeId })).toMatch(/^forbidden: .*hidden/);
      await server.call('reminders_tasks', { action: 'update', id: task.id, title: 'Oat milk' });
      const { changeId } = await server.call('reminders_tasks', { action: 'delete', id: task.id });
      const { id } = await server.one('history', { action: 'undo', id: changeId });
      expect(await open.one('reminders_tasks', { action: 'read', id })).toMatchObject({
        title: 'Oat milk',
        notes: noted.records[0].notes,
        ...given(store, 'reminderUrl', { url: task.url }),
      });
    });

    const needsUpdates = /^consent_required: .*confirmed form.*--allow=updates\./;
    async function withMeeting() {
      const plain = await serve({ env: await store.open() });
      await provide(store, plain, 'calendar_calendars', 'Team');
      const alone = await plain.one('calendar_events', { ...EVENT, targetCalendar: 'Team' });
      const { id } = await plain.one('calendar_events', { ...EVENT, targetCalendar: 'Team' });
      await store.addAttendee(plain.env, id, 'guest@example.com');
      return { plain, alone, id };
    }

    test('writes that reach attendees need consent, however they come', async () => {
      const { plain, alone, id } = await withMeeting();
      const rename = { action: 'update', id, title: 'Renamed' };
      for (const input of [
        rename,
        { action: 'delete', id },
        { action: 'update', ids: [alone.id, id], title: 'Both' },
      ]) {
        expect(await plain.refusal('calendar_events', input)).toMatch(needsUpdates);
      }
      expect((await plain.call('calendar_events', { ...rename, dryRun: true })).warnings.join()).toMatch(
        /--allow=updates.*undo cannot take/,
      );
      expect((await plain.all('calendar_events', { startDate: '2027-03-10' })).map(({ title }) => title)).toEqual([
        'Review',
        'Review',
      ]);

      const allowing = await serve({ env: plain.env, args: ['--allow=updates'] });
      const { changeId } = await allowing.call('calendar_events', rename);
      expect(await plain.refusal('history', { action: 'undo', id: changeId })).toMatch(needsUpdates);

      const env = { ...plain.env, APPLE_EVENTS_APPS: 'calendar', CALENDAR_CALENDARS: 'Team' };
      const guarded = await serve({ env, args: ['--private', '--allow=updates'], onForm: confirming });
      expect(await guarded.refusal('calendar_events', { ...rename, title: 'Again' })).toMatch(
        /^forbidden: .*private mode/,
      );
    });

    test.runIf(can(store, 'calendarWrites'))(
      'deleting a full calendar needs consent, and so do its meetings',
      async () => {
        const { plain, alone } = await withMeeting();
        const allowing = await serve({ env: plain.env, args: ['--allow=updates'] });
        const drop = { action: 'delete', name: 'Team' };
        expect(await allowing.refusal('calendar_calendars', drop)).toContain('--allow=delete-lists.');
        expect(
          await (await serve({ env: plain.env, args: ['--allow', 'delete-lists'] })).refusal(
            'calendar_calendars',
            drop,
          ),
        ).toMatch(needsUpdates);
        const forms = [];
        const asking = await serve({ env: plain.env, onForm: (form) => forms.push(form.message) && confirming() });
        await asking.call('calendar_events', { action: 'update', id: alone.id, title: 'Needs no form' });
        await asking.call('calendar_calendars', drop);
        expect(forms).toEqual([expect.stringMatching(/has attendees.*delete calendar "Team" and the 2 events in it/s)]);
      },
    );
  });
}
