/** The week view as time passes, as things change elsewhere, and in a host's small window. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import {
  block,
  chromiumPath,
  launchBrowser,
  openSaved,
  openWatched,
  press,
  says,
  showInHost,
  textOf,
} from './browser.ts';
import { JOIN_URL } from './crowded-week.ts';
import { addEvents, addReminders, clockAt, event, fillWeek, WEEK } from './world.ts';

describe.skipIf(missing('Chromium', chromiumPath))('the week view in use', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function show(server, options, args = WEEK) {
    const page = await openWatched(browser, options);
    return { page, view: await showInHost(page, server, { action: 'agenda', ...args }) };
  }

  test('opens all the overdue reminders, oldest first, in a host and in a file', async () => {
    const server = await serve({ env: clockAt() });
    const days = Array.from({ length: 28 }, (_, index) => String(index + 1).padStart(2, '0'));
    const late = days.map((day) => ({
      title: `Task ${day}`,
      dueDate: `2027-02-${day}`,
      priority: day % 3 ? 0 : 1,
      note: 'private words',
    }));
    await addReminders(server, late);
    const saved = await openSaved(browser, server.env, ['week']);
    for (const view of [(await show(server)).view, saved]) {
      await view.getByRole('button', { name: /^\+\d+ more$/ }).click();
      await expect.poll(() => view.locator('.overdue .title').allInnerTexts()).toEqual(late.map(({ title }) => title));
    }
    expect(await saved.content()).not.toContain('private words');
  });

  test('a card opens inside the window, and Tab stays in it', async () => {
    const server = await serve({ env: clockAt() });
    await addEvents(server, [event('Early', '08 06:00-07:00'), event('Call', '10 14:00-15:00', { url: JOIN_URL })]);
    const { page, view } = await show(server, { height: 320 });
    const { y } = await block(view, 'Call').boundingBox();
    // The block's top edge is just in sight, and the frame goes on far below the window.
    await page.evaluate((top) => scrollTo(0, top), y - 300);
    await block(view, 'Call').evaluate((node) => node.click());
    await view.locator('.card:popover-open').waitFor();
    const card = await view.locator('.card').boundingBox();
    expect([card.y >= 0, card.y + card.height <= 320]).toEqual([true, true]);
    for (const key of ['Tab', 'Tab', 'Shift+Tab']) {
      await page.keyboard.press(key);
      expect(await view.locator('.card :focus').innerText()).toBe('Join');
    }
  });

  test('a call keeps Now and its Join button until it ends', async () => {
    const now = '2027-03-10T11:40:00-05:00';
    const server = await serve({ env: clockAt(now) });
    await addEvents(server, [event('Call', '10 11:00-12:00', { url: JOIN_URL }), event('Lunch', '10 12:00-13:00')]);
    const { view } = await show(server, { now });
    const banners = await Promise.all((await view.locator('.next').all()).map(textOf));
    expect(banners).toEqual(['Now Call until 12 PM Join', 'Next Lunch 12 PM, in 20m']);
  });

  test('refreshes on request and by itself, and gives up on a host that never answers', async () => {
    const server = await serve({ env: clockAt() });
    await addEvents(server, [event('First', '11 09:00-10:00')]);
    const { page, view } = await show(server, { holdsTimers: true });
    await addEvents(server, [event('Second', '11 11:00-12:00')]);
    await press(view, 'Refresh');
    await block(view, 'Second').waitFor();
    await addEvents(server, [event('Third', '11 13:00-14:00')]);
    await page.clock.fastForward('06:00');
    await block(view, 'Third').waitFor();

    await page.evaluate(() => {
      bridge.oncalltool = () => new Promise(() => {});
    });
    await press(view, 'Later');
    await view.locator('main[aria-busy=true]').waitFor();
    await page.clock.runFor('00:31');
    await says(view.getByRole('alert')).toBe('The app that shows this page did not answer. Try again');
    expect(await view.locator('main').getAttribute('aria-busy')).toBe('false');
  });

  test('Undo unticks a row whose tick was undone elsewhere', async () => {
    const server = await serve({ env: clockAt() });
    await addReminders(server, [{ title: 'Post the letter', dueDate: '2027-03-10' }]);
    const { view } = await show(server);
    await view.getByRole('checkbox').click();
    await view.getByRole('button', { name: 'Undo' }).waitFor();
    const [tick] = (await server.call('history_read', { action: 'read' })).records;
    await server.call('history', { action: 'undo', id: tick.id });
    await press(view, 'Undo');
    await expect.poll(() => view.getByRole('checkbox').getAttribute('aria-checked')).toBe('false');
    expect(await view.getByRole('alert').count()).toBe(0);
  });

  test('the header counts the free time that is drawn', async () => {
    const server = await serve({ env: clockAt() });
    const minutes = (text) => 60 * Number(/(\d+)h/.exec(text)?.[1] ?? 0) + Number(/(\d+)m/.exec(text)?.[1] ?? 0);
    await addReminders(server, [{ title: 'Post the letter', dueDate: '2027-03-10' }]);
    expect(await textOf((await show(server)).view.locator('.summary'))).toBe('1 due');
    await fillWeek(server);
    for (const width of [1280, 390]) {
      const { view } = await show(server, { width });
      const drawn = (await view.locator('.free .title').allTextContents()).map(minutes);
      const counted = await view.locator('.summary span', { hasText: 'free' }).innerText();
      expect(minutes(counted)).toBe(drawn.reduce((sum, each) => sum + each));
    }
  });
});
