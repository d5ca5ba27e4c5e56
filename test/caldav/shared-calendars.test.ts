/** Calendars that Alice shares with Carol, on Cyrus. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { cyrusUser, lacksCyrus, share } from '../support/cyrus.ts';
import { serve } from '../support/product.ts';
import { ALL, WEEKLY, withProduct } from './meeting.ts';
import { EVENT, TIMES, TOOL, WEEK } from './support.ts';

describe.skipIf(lacksCyrus())('on Cyrus', () => {
  let alice, bob, carol;
  beforeAll(async () => {
    [alice, bob, carol] = [await cyrusUser('alice'), await cyrusUser('bob'), await cyrusUser('carol')];
    await Promise.all([alice, bob, carol].map(withProduct));
    await alice.makeCalendar('team/', 'Team');
    await alice.makeCalendar('chores/', 'Chores', 'VTODO');
    for (const folder of ['team', 'chores']) await share(alice, folder, carol);
    await carol.setProperties('Default/', '<a:calendar-order>1</a:calendar-order>');
  });
  afterAll(() => Promise.all([alice, bob, carol].map((user) => user?.server.close())));

  test('with no calendar or list named, nothing of hers goes to one that Alice owns', async () => {
    await carol.call(TOOL, { ...EVENT, title: 'Private' });
    await carol.call(TOOL, { action: 'import', ics: calendar(vevent('UID:p', 'SUMMARY:Private', TIMES)) });
    await carol.call('reminders_tasks', { action: 'create', title: 'Private' });
    expect(await alice.files()).toEqual([]);
    expect(await carol.files()).toHaveLength(3);
  });

  test('if the allowlist leaves only a shared calendar, it must still be named', async () => {
    const narrow = await serve({ env: { ...carol.env, CALENDAR_CALENDARS: 'Team', REMINDERS_LISTS: 'Chores' } });
    expect(await narrow.refusal(TOOL, EVENT)).toContain('Team');
    expect(await narrow.refusal('reminders_tasks', { action: 'create', title: 'Private' })).toContain('Chores');
    expect(await alice.files()).toEqual([]);
  });

  test("a meeting that she makes in Alice's calendar reaches the guest, and so do its changes and its end", async () => {
    const made = await carol.call(TOOL, { ...WEEKLY, targetCalendar: 'Team', attendees: [bob.address] });
    expect(made.warnings).toContainEqual(expect.stringContaining('cannot bring the answers'));
    const [{ id }] = made.records;
    await carol.update(id, { ...ALL, shift: '1h' });
    const hers = await alice.occurrences();
    expect([hers[0].start, await bob.occurrences()]).toEqual(['03-03T15:00', hers]);
    const deleted = await carol.delete(id, ALL);
    expect(await bob.occurrences()).toEqual([]);
    await carol.undo(deleted);
    expect(await bob.occurrences()).toEqual(hers);
    await carol.delete(id, ALL);
  });

  test.each([
    ['is not', () => [bob.address]],
    ['is', () => [bob.address, carol.address]],
  ])("deleting Alice's meeting there, to which she %s invited, says that nobody was told", async (_, guests) => {
    await alice.call(TOOL, { ...WEEKLY, targetCalendar: 'Team', attendees: guests() });
    const { id } = await carol.server.one(TOOL, { ...WEEK, filterCalendar: 'Team' });
    expect((await carol.delete(id, ALL)).warnings.join()).toMatch(/only this copy changed/i);
  });

  test('a write that the server refuses gives its reason', async () => {
    const refusal = await alice.server.refusal(TOOL, { ...EVENT, endDate: EVENT.startDate });
    expect(refusal).toMatch(/^unsupported: .*HTTP 403.*Its reason: ".*DTEND.*"\. Nothing was written/);
  });

  test('deleting a shared calendar says that it only unsubscribes, and undo makes no private copy', async () => {
    await alice.call(TOOL, { ...EVENT, targetCalendar: 'Team' });
    const reply = await carol.call('calendar_calendars', { action: 'delete', name: 'Team' });
    expect(reply.asked).toEqual([expect.stringContaining('Its owner keeps it')]);
    expect(await alice.files()).toHaveLength(1);
    const held = await carol.files();
    await carol.server.refusal('history', { action: 'undo', id: reply.changeId });
    expect(await carol.files()).toEqual(held);
    expect(await carol.server.all(TOOL, WEEK)).not.toContainEqual(expect.objectContaining({ title: EVENT.title }));
  });
});
