import { expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { serve } from '../support/product.ts';
import { EVENT, onMock, TIMES, TOOL, WEEK } from './support.ts';

const GUEST = 'guest@example.com';
const sequence = (account) => Number(/^SEQUENCE:(\d+)/m.exec(account.all()[0].text)[1]);

test('inviting, updating and undoing each reach the guest only with consent, and SEQUENCE only rises', async () => {
  const { account, server } = await onMock({ args: ['--allow=updates'] });
  const inviting = await serve({ env: server.env, args: ['--allow=updates,invites'] });
  const { id } = await server.one(TOOL, EVENT);
  const invite = { action: 'update', id, attendees: [GUEST] };
  expect(await server.refusal(TOOL, invite)).toMatch(/^consent_required: .*--allow=invites/);
  expect((await inviting.one(TOOL, invite)).event.attendees).toMatchObject([
    { url: 'mailto:owner@example.com', isCurrentUser: true, status: 'accepted' },
    { url: `mailto:${GUEST}`, isCurrentUser: false, status: 'pending' },
  ]);
  expect((await server.one(TOOL, invite)).invited).toEqual([]);
  expect(account.mail).toEqual([`invite ${GUEST}`]);

  const moved = await server.call(TOOL, { action: 'update', id, startDate: '2027-03-11T09:00' });
  const afterMove = sequence(account);
  account.edit(account.all()[0].uid, (text) => text.replace('NEEDS-ACTION', 'ACCEPTED'));
  const back = await server.one('history', { action: 'undo', id: moved.changeId });
  expect([back.startDate, back.attendees[1].status]).toEqual(['2027-03-10T09:00:00-05:00', 'accepted']);
  expect(sequence(account)).toBe(afterMove + 1);

  const undoDelete = { action: 'undo', id: (await server.call(TOOL, { action: 'delete', id })).changeId };
  expect(await server.refusal('history', undoDelete)).toMatch(/^consent_required: .*--allow=invites/);
  await inviting.call('history', undoDelete);
  expect(sequence(account)).toBe(afterMove + 3);
  expect(account.mail.map((each) => each.split(' ')[0])).toEqual(['invite', 'update', 'update', 'cancel', 'invite']);

  await server.call('calendar_calendars', { action: 'create', name: 'Other' });
  expect(await server.refusal(TOOL, { action: 'update', id, targetCalendar: 'Other' })).toContain(
    'cancel its invitations',
  );
  expect(account.mail).toHaveLength(5);
});

test("a guest sees that they declined, may set an alarm, and may not invite to another's event", async () => {
  const { account, server } = await onMock({ args: ['--allow=updates,invites'] });
  const people = ['ORGANIZER:mailto:host@example.com', 'ATTENDEE;PARTSTAT=DECLINED:/1234/principal/'];
  account.set(
    'archive',
    'x.ics',
    calendar('METHOD:REQUEST', vevent('UID:m', 'SUMMARY:Theirs', 'SEQUENCE:4', TIMES, people)),
  );
  expect(await server.one(TOOL, WEEK)).toMatchObject({ isDeclined: true });
  const { changeId } = await server.call(TOOL, { action: 'update', id: 'm', alarms: [5] });
  await server.call('history', { action: 'undo', id: changeId });
  expect(sequence(account)).toBe(4);
  expect(await server.refusal(TOOL, { action: 'update', id: 'm', attendees: [GUEST] })).toContain(
    'Someone else organises',
  );
});

test('an import invites nobody, and gives an event with no end the DTEND that the server demands', async () => {
  const { account, server } = await onMock();
  const people = ['ORGANIZER:mailto:owner@example.com', `ATTENDEE;CN=Guest:mailto:${GUEST}`];
  const alarm = ['BEGIN:VALARM', 'ACTION:EMAIL', 'TRIGGER:-PT5M', `ATTENDEE:mailto:${GUEST}`, 'END:VALARM'];
  const ics = calendar('METHOD:REQUEST', vevent('UID:a/b', 'SUMMARY:Party', TIMES[0], 'DURATION:PT2H', people, alarm));
  const { warnings } = await server.call(TOOL, { action: 'import', ics });
  expect(warnings).toEqual([expect.stringContaining('nobody is invited'), expect.stringContaining('plain alerts')]);
  expect(await server.one(TOOL, WEEK)).toMatchObject({ endDate: '2027-03-10T11:00:00-05:00' });
  await server.call(TOOL, { action: 'update', id: 'a/b', title: 'Needs no consent' });
  expect(account.mail).toEqual([]);
  expect((await server.one(TOOL, { action: 'export', id: 'a/b' })).ics).toContain(`\r\n${people[1]}\r\n`);
});

test("a brief leaves out the user who organises, even if they are not among the event's attendees", async () => {
  const { account, server } = await onMock();
  const people = ['ORGANIZER:mailto:owner@example.com', `ATTENDEE:mailto:${GUEST}`];
  account.set('archive', 'x.ics', calendar(vevent('UID:m', 'SUMMARY:Mine', TIMES, people)));
  const { records } = await server.call('planner', { action: 'brief', id: 'm' });
  expect(records.flatMap(({ email }) => email ?? [])).toEqual([GUEST]);
});
