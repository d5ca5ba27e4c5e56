/** Invitations that come and go, on a CalDAV server that sends mail, and what policy hides of them. */

import { expect, test } from 'vitest';
import { EVENT, onMock, TIMES, TOOL, WEEK } from '../caldav/support.ts';
import { calendar, vevent } from '../ical/support.ts';
import { slowTest } from '../support/extent.ts';
import { serve } from '../support/product.ts';

const GUEST = 'guest@example.com';
const ME = 'ATTENDEE;RSVP=TRUE;PARTSTAT=NEEDS-ACTION:mailto:owner@example.com';
const HOST = 'ORGANIZER;CN=Hana Okafor:mailto:host@example.com';
const MARCH = { startDate: '2027-03-01', endDate: '2027-03-31' };

const receive = (account, uid, ...lines) =>
  account.set('archive', `${uid}.ics`, calendar(vevent(`UID:${uid}`, `SUMMARY:${uid}`, 'SEQUENCE:2', TIMES, lines)));

test('unanswered invitations are found, and answered with consent', async () => {
  const { account, server: asking } = await onMock();
  const server = await serve({ env: asking.env, args: ['--allow=updates'] });
  receive(account, 'weekly', HOST, ME, 'RRULE:FREQ=WEEKLY;COUNT=3');
  receive(account, 'single', HOST, ME);
  receive(account, 'mine', 'ORGANIZER:mailto:owner@example.com', ME, `ATTENDEE:mailto:${GUEST}`);
  const statuses = async () => (await server.all(TOOL, MARCH)).map(({ title, myStatus }) => `${title} ${myStatus}`);
  const pending = async () => (await server.all(TOOL, { ...WEEK, myStatus: 'pending' })).map(({ title }) => title);
  expect((await pending()).sort()).toEqual(['single', 'weekly']);
  const agenda = await server.call('planner', { action: 'agenda', startDate: '2027-03-10' });
  expect(agenda.records.filter(({ myStatus }) => myStatus === 'pending')).toHaveLength(2);

  const decline = { action: 'update', id: 'single', response: 'declined' };
  expect(await asking.refusal(TOOL, decline)).toMatch(/^consent_required: .*--allow=updates/s);
  expect(await server.refusal(TOOL, { ...decline, title: 'No' })).toContain('must be alone');
  expect(await server.refusal(TOOL, { ...decline, id: 'mine' })).toContain('not among the guests');
  expect(account.mail).toEqual([]);
  const { records, changeId } = await server.call(TOOL, decline);
  expect(records).toMatchObject([{ myStatus: 'declined' }]);
  expect(account.mail).toEqual(['reply host@example.com']);
  expect(await server.refusal('history', { action: 'undo', id: changeId })).toContain('cannot be undone');

  await server.call(TOOL, { action: 'update', id: 'weekly', span: 'all-events', response: 'accepted' });
  await server.call(TOOL, { action: 'update', id: 'weekly', occurrenceDate: '2027-03-17', response: 'tentative' });
  expect((await statuses()).filter((each) => each.startsWith('weekly'))).toEqual([
    'weekly accepted',
    'weekly tentative',
    'weekly accepted',
  ]);
  expect(await pending()).toEqual([]);
});

test('the local store says that it cannot answer or invite, before it writes', async () => {
  const server = await serve({ args: ['--allow=updates,invites'] });
  expect(await server.refusal(TOOL, { ...EVENT, attendees: [GUEST] })).toMatch(/^unsupported/);
  expect(await server.all(TOOL, WEEK)).toEqual([]);
  const ics = calendar(vevent('UID:m', 'SUMMARY:Theirs', TIMES, HOST, ME));
  const { id } = await server.one(TOOL, { action: 'import', ics });
  expect(await server.refusal(TOOL, { action: 'update', id, response: 'accepted' })).toContain('Only the Calendar app');
});

slowTest("one call creates and invites, and the organiser's own alarms reach nobody", async () => {
  const { account, server } = await onMock();
  const inviting = await serve({ env: server.env, args: ['--allow=invites'] });
  const meeting = { ...EVENT, attendees: [GUEST], recurrence: { frequency: 'weekly', occurrenceCount: 3 } };
  expect(await server.refusal(TOOL, meeting)).toMatch(/^consent_required: .*--allow=invites/s);
  expect(account.all()).toEqual([]);
  const { id, attendees } = await inviting.one(TOOL, meeting);
  expect(attendees).toContainEqual(expect.objectContaining({ url: `mailto:${GUEST}` }));

  const alarm = { action: 'update', id, alarms: [10] };
  const { changeId } = await server.call(TOOL, { ...alarm, span: 'all-events' });
  expect((await server.one('history', { action: 'undo', id: changeId })).alarms).toBeUndefined();
  // An occurrence that is set apart, or a series that is split, is news to the guests.
  for (const more of [{}, { span: 'future-events' }, { span: 'all-events', title: 'Other' }])
    expect(await server.refusal(TOOL, { ...alarm, occurrenceDate: '2027-03-17', ...more })).toMatch(/^consent_req/);
  expect(account.mail).toEqual([`invite ${GUEST}`]);
});

slowTest('no search, total or link shows what the policy hides', async () => {
  const { account, server } = await onMock();
  const link = 'https://zoom.us/j/424242';
  const stamp = 'LAST-MODIFIED:20200101T000000Z';
  receive(
    account,
    'review',
    HOST,
    ME,
    stamp,
    `DESCRIPTION:merger ${link}`,
    'ATTENDEE;CUTYPE=ROOM:mailto:r@example.com',
  );
  account.addCalendar('secret', 'Secret', 'VEVENT');
  account.set('secret', 's.ics', calendar(vevent('UID:s', 'SUMMARY:review', TIMES, HOST, ME)));
  const reader = (env, ...args) => serve({ env: { ...server.env, CALENDAR_CALENDARS: 'Calendar', ...env }, args });
  const [open, noDetails, isPrivate] = await Promise.all([
    reader({}),
    reader({ CALENDAR_ALLOW_DETAILS: 'false' }),
    reader({ APPLE_EVENTS_APPS: 'calendar' }, '--private'),
  ]);
  const hits = (who, search) =>
    Promise.all(
      [
        [TOOL, 'read'],
        ['planner', 'search'],
        ['planner', 'summary'],
      ].map(async ([tool, action]) => (await who.call(tool, { action, search, ...MARCH })).total),
    );
  for (const search of ['okafor review', 'host@example.com', 'merger', '424242']) {
    const isDetail = !/okafor|host/.test(search);
    expect(await hits(open, search), search).toEqual([1, 1, 1]);
    expect(await hits(noDetails, search), search).toEqual(isDetail ? [0, 0, 0] : [1, 1, 1]);
    expect(await hits(isPrivate, search), search).toEqual([0, 0, 0]);
  }
  const byPerson = { action: 'summary', groupBy: 'person', ...MARCH };
  expect((await open.call('planner', byPerson)).records).toEqual([
    { kind: 'total', name: 'Hana Okafor', email: 'host@example.com', count: 1, minutes: 60 },
  ]);
  expect(await open.all(TOOL, { ...MARCH, changedSince: '2019-12-31' })).toMatchObject([{ joinUrl: link }]);
  expect(await open.all(TOOL, { ...MARCH, changedSince: '2020-01-02' })).toEqual([]);
  expect(await open.refusal(TOOL, { ...WEEK, calendars: ['Calendar', 'Secret'] })).toMatch(/^not_found/);
  for (const who of [noDetails, isPrivate]) {
    const agenda = await who.call('planner', { action: 'agenda', startDate: '2027-03-10' });
    expect(JSON.stringify([agenda, await who.call(TOOL, WEEK)])).not.toContain('zoom');
  }
  expect(await isPrivate.refusal('planner', byPerson)).toMatch(/^forbidden/);
  for (const filter of [{ myStatus: 'pending' }, { changedSince: 'yesterday' }])
    expect(await isPrivate.refusal(TOOL, { ...WEEK, ...filter })).toMatch(/^forbidden/);
});
