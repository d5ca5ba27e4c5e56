import { describe, expect, it, vi } from 'vitest';
import { slowTest } from './support/extent.ts';
import { editStandin, standinEvent } from './support/helper.ts';
import { onMac, standInOsascript } from './support/osascript.ts';
import { confirming, serve, ZONES } from './support/product.ts';
import { storeNamed } from './support/stores.ts';

const eventKit = storeNamed('eventkit');
const MEETING = { title: 'Planning', startDate: '2031-03-10T09:00', endDate: '2031-03-10T10:00' };
const WEEKLY = { ...MEETING, recurrence: { frequency: 'weekly', occurrenceCount: 4 } };
const ANA = 'ana@example.com';

async function setUp({ event = MEETING, calendar = {}, env, ...options } = {}) {
  const mac = standInOsascript({ calendar });
  const all = { ...(await eventKit.open()), ...mac.env, ...env };
  const server = await serve({ args: ['--allow=invites'], ...options, env: all });
  const { id } = await server.one('calendar_events', { action: 'create', ...event });
  return {
    mac,
    server,
    id,
    invitation: { action: 'update', id, attendees: [ANA] },
    sent: () => mac.state('calendar').sent?.map(({ email }) => email) ?? [],
    edit: (change) => editStandin(all.EVENTKIT_STANDIN_DATA, (data) => change(standinEvent(data, id), data)),
  };
}

it('says that the local store cannot send invitations', async () => {
  const server = await serve({ args: ['--allow=invites'] });
  const { id } = await server.one('calendar_events', { action: 'create', ...MEETING });
  expect(await server.refusal('calendar_events', { action: 'update', id, attendees: [ANA] })).toMatch(
    /^unsupported: The local store cannot send/,
  );
});

describe.skipIf(onMac || eventKit.skip)('invitations', () => {
  it('invites each person once, and cannot be undone', async () => {
    const { server, invitation, sent } = await setUp();
    const first = await server.call('calendar_events', invitation);
    expect(first.records[0].event.attendees).toMatchObject([{ url: `mailto:${ANA}` }]);
    const attendees = ['ANA@example.com', 'bo@example.com', 'Bo@example.com'];
    const second = await server.call('calendar_events', { ...invitation, attendees });
    expect(second.warnings.join()).toContain('Already invited, so skipped: ANA@example.com');
    expect(sent()).toEqual([ANA, 'Bo@example.com']);
    expect(await server.refusal('history', { action: 'undo', id: first.changeId })).toContain('cannot be undone');
  });

  slowTest('invites on create, and says that the event exists if only the invitation fails', async () => {
    const { mac, server, sent } = await setUp();
    const create = { action: 'create', ...MEETING, title: 'Kick-off', attendees: [ANA] };
    expect((await server.one('calendar_events', create)).attendees).toMatchObject([{ url: `mailto:${ANA}` }]);
    mac.deny('calendar');
    expect(await server.refusal('calendar_events', { ...create, title: 'Retro' })).toMatch(
      /^permission_denied: The event was created, with id "\w{1,10}".*in history/,
    );
    expect(sent()).toEqual([ANA]);
  });

  slowTest('moves a meeting and invites in one call, and says that it moved if only the invitation fails', async () => {
    const { mac, server, invitation, sent } = await setUp({ args: ['--allow=invites,updates'] });
    const moved = await server.one('calendar_events', { ...invitation, shift: '1h' });
    expect(moved).toMatchObject({ startDate: '2031-03-10T10:00:00-04:00', attendees: [{ url: `mailto:${ANA}` }] });
    mac.deny('calendar');
    expect(
      await server.refusal('calendar_events', { ...invitation, shift: '1h', attendees: ['bo@example.com'] }),
    ).toMatch(/^permission_denied: The event was changed, so repeat only attendees/);
    expect(sent()).toEqual([ANA]);
  });

  it('sends only after a yes on a form that names the people and the event', async () => {
    const onForm = vi.fn(confirming).mockReturnValueOnce({ action: 'decline' });
    const { server, invitation, sent } = await setUp({ args: [], onForm });
    await server.refusal('calendar_events', invitation);
    expect(sent()).toEqual([]);
    await server.call('calendar_events', invitation);
    expect(onForm.mock.calls[1][0].message).toContain(`invite ${ANA} to event "Planning"`);
    expect(sent()).toEqual([ANA]);
  });

  it('tells Calendar nothing without consent, for a preview, or for one occurrence', async () => {
    const { mac, server, invitation } = await setUp({ args: ['--allow=updates'], event: WEEKLY });
    const whole = { ...invitation, span: 'all-events' };
    expect(await server.refusal('calendar_events', whole)).toMatch(/^consent_required: .*--allow=invites/);
    expect(await server.refusal('calendar_events', { ...whole, title: 'New' })).toMatch(
      /^consent_required: .*--allow=invites/,
    );
    expect((await server.one('calendar_events', { ...whole, dryRun: true })).after.attendees).toHaveLength(1);
    expect(await server.refusal('calendar_events', { ...invitation, occurrenceDate: '2031-03-17' })).toContain(
      'only to a whole series',
    );
    expect(mac.events('calendar')).toEqual([]);
  });

  slowTest.each([false, true])('invites to a series with edits (lookup by id missing: %s)', async (lacksById) => {
    const { mac, server, id, invitation } = await setUp({ event: WEEKLY, calendar: { lacksById } });
    await server.call('calendar_events', { action: 'delete', id, occurrenceDate: '2031-03-10' });
    await server.call('calendar_events', { action: 'update', id, occurrenceDate: '2031-03-24', location: 'Hall' });
    const { event } = await server.one('calendar_events', { ...invitation, span: 'all-events' });
    expect(event.attendees).toHaveLength(1);
    expect(mac.state('calendar').sent).toHaveLength(1);
  });

  slowTest.each(ZONES)('finds an all-day event in %s, and waits for a slow read-back', async (TZ) => {
    const event = { title: 'Offsite', startDate: '2031-03-10', endDate: '2031-03-11' };
    const { server, invitation } = await setUp({ event, env: { TZ }, calendar: { readBackLagMs: 400 } });
    expect((await server.one('calendar_events', invitation)).invited).toEqual([ANA]);
  });

  slowTest('picks the right one of two events with the same title and start', async () => {
    const { server, id, invitation } = await setUp({ calendar: { lacksById: true } });
    const twin = await server.one('calendar_events', { action: 'create', ...MEETING });
    await server.call('calendar_events', { ...invitation, id: twin.id });
    expect((await server.one('calendar_events', { action: 'read', id })).attendees).toBeUndefined();
    expect((await server.one('calendar_events', { action: 'read', id: twin.id })).attendees).toHaveLength(1);
  });

  slowTest.each([
    ['conflict', (event) => Object.assign(event, { title: 'Something else' })],
    ['conflict', (event) => Object.assign(event, { start: '2031-03-10T08:00:00' })],
    ['not_found', (_event, data) => data.events.pop()],
    ['ambiguous', (event, data) => data.events.push({ ...event })],
  ])('refuses with %s when Calendar.app sees something else', async (code, change) => {
    const { mac, server, invitation, sent, edit } = await setUp({ calendar: { lacksById: true } });
    const release = mac.holdStart();
    const refusal = server.refusal('calendar_events', invitation);
    await vi.waitUntil(() => mac.runs().length > 0, { timeout: 20_000 });
    edit(change);
    release();
    expect(await refusal).toMatch(new RegExp(`^${code}: Nobody was invited`));
    expect(sent()).toEqual([]);
  });

  slowTest('does not call an ignored or denied invitation a success', async () => {
    const { mac, server, invitation } = await setUp();
    mac.disturb('calendar', { on: 'make attendee', ignored: true });
    expect(await server.refusal('calendar_events', invitation)).toMatch(/^outcome_unknown: .*does not list ana@/);
    mac.deny('calendar');
    expect(await server.refusal('calendar_events', invitation)).toMatch(/^permission_denied: .*Automation/);
  });

  it('keeps hostile text out of the script', async () => {
    const title = `-e "); Application('com.apple.iCal').calendars().length; // \\" & (do shell script "x") \${1} 🛒`;
    const { mac, server, invitation, sent } = await setUp({ event: { ...MEETING, title } });
    const attendees = ["-e'+1+'`$(x)`@example.com"];
    expect((await server.one('calendar_events', { ...invitation, attendees })).event.title).toBe(title);
    expect(sent()).toEqual(attendees);
    expect(mac.runs()[0].args.join()).not.toMatch(/example\.com|shell/);
    await server.refusal('calendar_events', { ...invitation, attendees: ['a"@example.com'] });
  });
});
