import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkPermissions } from '../../src/stores/eventkit/index.ts';
import { failure, mac, noSwift, YEARS } from './fixture.ts';

const host = '/Applications/Editor.app/Contents/MacOS/Electron';

describe.skipIf(noSwift)('permissions', () => {
  test.each([
    ['neverAnswered', {}, 'permission_not_asked', 'not answered'],
    ['willRefuse', {}, 'permission_denied', 'Privacy & Security > Calendars'],
    ['denied', {}, 'permission_denied', 'Privacy & Security > Calendars'],
    ['restricted', {}, 'permission_denied', 'profile'],
    ['writeOnly', {}, 'permission_denied', 'Full Access'],
    ['cannotAsk', {}, 'host_cannot_ask', 'from Terminal'],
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

  test('access that is withdrawn is an error, not an empty list', async () => {
    const { events, edit } = mac({ data: { permissions: { events: 'willGrant' } } });
    await events.collections();
    edit((data) => Object.assign(data.permissions, { events: 'denied' }));
    expect((await failure(events.collections())).code).toBe('permission_denied');
  });

  test('the check tells the states apart without prompting', async () => {
    const { options, folder, edit, read } = mac();
    expect(await checkPermissions(options)).toMatchObject([
      { app: 'reminders', ok: true },
      { app: 'calendar', ok: true },
    ]);

    const contents = join(folder, 'Chat.app/Contents');
    mkdirSync(contents, { recursive: true });
    writeFileSync(
      join(contents, 'Info.plist'),
      '<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict><key>NSRemindersUsageDescription</key><string>x</string></dict></plist>',
    );
    const permissions = { reminders: 'willGrant', events: 'cannotAsk' };
    edit((data) => Object.assign(data, { host: join(contents, 'MacOS/Chat'), permissions }));
    expect(await checkPermissions(options)).toEqual([
      { app: 'reminders', ok: false, message: expect.stringContaining('not yet asked whether "Chat"') },
      { app: 'calendar', ok: false, message: expect.stringContaining('shows no prompt') },
    ]);
    expect(read().prompts).toBeUndefined();
  });
});
