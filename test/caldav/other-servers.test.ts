/** What some servers do that Radicale does not. */
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve, tempFolder } from '../support/product.ts';
import { freePort } from '../support/radicale.ts';
import { missing, onPath } from '../support/requires.ts';
import { EVENT, onMock, TOOL, WEEK } from './support.ts';

test('a subscribed calendar is listed as unreadable, and every answer says that it was not counted', async () => {
  const { mock, account, server } = await onMock();
  account.addCalendar('feed', 'Shifts', 'VEVENT', { isSubscribed: true });
  const dates = { startDate: WEEK.startDate, endDate: WEEK.endDate };
  const listed = (await server.all('calendar_calendars', {})).find(({ title }) => title === 'Shifts');
  expect(listed).toMatchObject({ isUnreadable: true, allowsContentModifications: false });
  expect((await server.call(TOOL, WEEK)).warnings.join()).toMatch(/"Shifts" is a subscription.*not counted/);
  const { warnings } = await server.call('planner', { action: 'free_slots', ...dates });
  expect(warnings.join()).toMatch(/looks free may be taken.*"Shifts"/);
  expect((await server.call(TOOL, { ...WEEK, filterCalendar: 'Calendar' })).warnings).toBeUndefined();
  expect(await server.refusal(TOOL, { ...EVENT, targetCalendar: 'Shifts' })).toMatch(/^read_only/);
  expect(await server.refusal(TOOL, { action: 'export', filterCalendar: 'Shifts' })).toContain('is a subscription');
  expect(mock.requests.filter(({ path }) => path.includes('/feed/'))).toEqual([]);

  const narrow = await serve({ env: { ...server.env, CALENDAR_CALENDARS: 'Calendar' } });
  expect(JSON.stringify(await narrow.call('planner', { action: 'free_slots', ...dates }))).not.toContain('Shifts');
});

test.skipIf(missing('Xandikos', onPath('xandikos')))('a new calendar keeps its colour on Xandikos', async () => {
  const port = String(await freePort());
  const child = spawn('xandikos', ['-d', tempFolder(), '--defaults', '-l', '127.0.0.1', '-p', port], {
    stdio: 'ignore',
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}/`;
  await vi.waitFor(() => fetch(url, { method: 'OPTIONS' }), { timeout: 60_000, interval: 100 });
  const server = await serve({ env: { CALENDAR_STORE: url, CALDAV_USERNAME: 'user', CALDAV_PASSWORD: 'unused' } });
  const { changeId } = await server.call('calendar_calendars', { action: 'create', name: 'Sport', color: '#112233' });
  expect(await server.one('calendar_calendars', { action: 'read', name: 'Sport' })).toMatchObject({ color: '#112233' });
  await server.call('history', { action: 'undo', id: changeId });
  expect(await server.all('calendar_calendars', {})).not.toContainEqual(expect.objectContaining({ title: 'Sport' }));
});
