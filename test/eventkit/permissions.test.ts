import { describe, expect, test } from 'vitest';
import { failure, mac, noSwift, YEARS } from './fixture.ts';

const host = '/Applications/Editor.app/Contents/MacOS/Electron';

describe.skipIf(noSwift)('permissions', () => {
  test.each([
    ['neverAnswered', {}, 'permission_not_asked', 'not answered'],
    ['willRefuse', {}, 'permission_denied', 'Privacy & Security > Calendars'],
    ['denied', {}, 'permission_denied', 'Privacy & Security > Calendars'],
    ['restricted', {}, 'permission_denied', 'profile'],
    ['writeOnly', {}, 'permission_denied', 'Full Access'],
    ['cannotAsk', {}, 'host_cannot_ask', 'setup CLIENT --grant --host-app'],
    ['cannotAsk', {}, 'host_cannot_ask', '_STORE=scripted. It needs Full Disk Access'],
    ['deniesUnasked', {}, 'host_cannot_ask', 'from Terminal'],
    ['willGrant', { gui: false }, 'host_cannot_ask', 'no desktop session'],
  ])('%s %j is an error that names the host and a step', async (state, more, code, step) => {
    const env = { EVENT_PERMISSION_TIMEOUT_MS: state === 'neverAnswered' ? '200' : '' };
    const { events, reminders } = mac({ env, data: { host, permissions: { events: state }, ...more } });
    const error = await failure(events.find(YEARS));
    expect(error).toEqual({ code, message: expect.stringContaining(step) });
    expect(error.message).toContain('"Editor"');
    expect((await reminders.collections()).visible).toHaveLength(1);
  });

  test.each([false, true])('a grant works at once, with one prompt (status lags: %s)', async (staleStatus) => {
    const { events, reminders, read } = mac({
      data: { permissions: { events: 'willGrant' }, quirks: { staleStatus } },
    });
    await reminders.collections();
    expect((await events.collections()).visible).toHaveLength(1);
    expect((await events.collections()).visible).toHaveLength(1);
    expect(read().prompts).toBe(1);
  });

  test('access that is switched on in System Settings after a denial works at the next call', async () => {
    const { events, edit } = mac({ data: { permissions: { events: 'denied' } } });
    expect((await failure(events.collections())).code).toBe('permission_denied');
    edit((data) => Object.assign(data.permissions, { events: 'granted' }));
    expect((await events.collections()).visible).toHaveLength(1);
  });

  test('access that is withdrawn is an error, not an empty list', async () => {
    const { events, edit } = mac({ data: { permissions: { events: 'willGrant' } } });
    await events.collections();
    edit((data) => Object.assign(data.permissions, { events: 'denied' }));
    expect((await failure(events.collections())).code).toBe('permission_denied');
  });
});
