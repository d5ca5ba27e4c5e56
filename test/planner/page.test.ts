import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launch, runCli, serve, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import { chromiumPath, launchBrowser, openPage, showInHost } from './browser.ts';
import { addEvents, addFile, addReminders, clockAt, event, fillWeek, WEEK } from './world.ts';

describe.skipIf(missing('Chromium', chromiumPath))('the week view', () => {
  let browser;
  let server;

  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(), launch({ env: { ...clockAt(), LANG: 'en_GB.UTF-8' } })]);
    await fillWeek(server);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function open(options) {
    const { page, faults } = await openPage(browser, options);
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    return page;
  }

  async function openFile(env, words, options) {
    const file = join(tempFolder(), 'week.html');
    expect(runCli(['agenda', ...words, '--html', file], env).status).toBe(0);
    const page = await open(options);
    await page.goto(pathToFileURL(file).href);
    return page;
  }

  const block = (view, title) => view.locator('.event', { hasText: title });
  const styleOf = (locator, name) => locator.evaluate((node, name) => getComputedStyle(node)[name], name);

  test('draws the week through the handshake', async () => {
    const page = await open();
    const view = await showInHost(page, server, { action: 'agenda', ...WEEK });
    const days = await Promise.all((await view.locator('.day').all()).map((day) => day.boundingBox()));
    expect(days).toHaveLength(7);
    expect(new Set(days.map(({ y }) => y)).size).toBe(1);

    const [budget, dentist] = [await block(view, 'Budget').boundingBox(), await block(view, 'Dentist').boundingBox()];
    expect(budget.x + budget.width).toBeLessThanOrEqual(dentist.x);
    expect(dentist.x + dentist.width).toBeLessThanOrEqual(days[3].x);
    // An hour apart, and the first is an hour and a half long.
    expect((budget.height + 2) / (dentist.y - budget.y)).toBeCloseTo(1.5, 1);
    expect(await styleOf(block(view, 'Dentist'), 'borderLeftColor')).toBe('rgb(168, 85, 247)');
    expect(await view.locator('.conflict').count()).toBe(2);

    expect(await view.locator('.today .reminder').innerText()).toMatch(/Send invoice 4:30\sPM/);
    expect(await view.locator('.today .free .title').allInnerTexts()).toEqual(['40m free', '1h 30m free', '1h free']);
    expect(await view.locator('.overdue').innerText()).toMatch(/2 overdue.*Renew passport.*Return library books/s);
    await expect.poll(async () => (await page.locator('iframe').boundingBox()).height).toBeGreaterThan(600);
    // WEEK_SCREENSHOT=docs/images/week.png renews the picture in the docs.
    if (process.env.WEEK_SCREENSHOT) await view.locator('body').screenshot({ path: process.env.WEEK_SCREENSHOT });
    await block(view, 'Design review').click();
    expect(await view.locator('.card').innerText()).toMatch(/Wed, Mar 10, 11\sAM – 12:30\sPM\nRoom 2\nWork/);
  });

  test("follows the host's theme and locale, and ends when told", async () => {
    const page = await open({ colorScheme: 'light' });
    const hostContext = { theme: 'dark', locale: 'de-DE' };
    const view = await showInHost(page, server, { action: 'agenda' }, { hostContext });
    expect(await view.locator('h1').innerText()).toBe('Mittwoch, 10. März 2027');
    expect(await styleOf(view.locator('body'), 'backgroundColor')).toBe('rgb(28, 28, 31)');
    await page.evaluate(() => bridge.setHostContext({ theme: 'light' }));
    await expect.poll(() => styleOf(view.locator('body'), 'backgroundColor')).toBe('rgb(255, 255, 255)');
    expect(await page.evaluate(() => bridge.teardownResource({}))).toEqual({});
  });

  test('shows the whole week whichever page the assistant read', async () => {
    const args = { action: 'agenda', ...WEEK, limit: 4 };
    const { nextCursor } = await server.call('planner', args);
    for (const cursor of [undefined, nextCursor]) {
      const view = await showInHost(await open(), server, { ...args, cursor });
      expect(await view.locator('.event').count()).toBe(23);
      expect(await view.locator('.notice').count()).toBe(0);
    }
  });

  test('says that it is partial if the host calls no tools', async () => {
    const view = await showInHost(
      await open(),
      server,
      { action: 'agenda', ...WEEK, limit: 6 },
      { canCallTools: false },
    );
    expect(await view.locator('.notice').innerText()).toContain('only part');
    expect(await view.locator('nav').count()).toBe(0);
  });

  test('moves to other days', async () => {
    const view = await showInHost(await open(), server, { action: 'agenda', ...WEEK });
    for (const [name, first, count] of [
      ['Later', '2027-03-15', 7],
      ['Today', '2027-03-08', 7],
      ['Day', '2027-03-10', 1],
      ['Earlier', '2027-03-09', 1],
    ]) {
      await view.getByRole('button', { name, exact: true }).click();
      await expect.poll(() => view.locator('.day').first().getAttribute('data-day'), { timeout: 20_000 }).toBe(first);
      expect(await view.locator('.day').count()).toBe(count);
    }
  });

  test('draws free slots and conflicts, and shows an error as an error', async () => {
    const slots = await showInHost(await open(), server, { action: 'free_slots', durationMinutes: 240 });
    expect(await slots.locator('.free .title').allInnerTexts()).toEqual(['8h free', '8h free']);
    const conflicts = await showInHost(await open(), server, { action: 'conflicts' });
    expect(await conflicts.locator('.conflict .title').allInnerTexts()).toEqual(['Budget check-in', 'Dentist']);
    const failed = await showInHost(await open(), server, { action: 'agenda', calendars: ['Nowhere'] });
    expect(await failed.locator('main').innerText()).toMatch(/^not_found/);
  });

  test('stands alone as a file, in light and dark, and becomes a list when narrow', async () => {
    const page = await openFile(server.env, ['week'], { colorScheme: 'dark', width: 380 });
    expect(await page.locator('.event').count()).toBe(23);
    expect(await styleOf(page.locator('body'), 'backgroundColor')).toBe('rgb(28, 28, 31)');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
    expect((await block(page, 'Dentist').boundingBox()).width).toBeGreaterThan(300);
    await page.emulateMedia({ colorScheme: 'light' });
    expect(await styleOf(page.locator('body'), 'backgroundColor')).toBe('rgb(255, 255, 255)');
  });

  test('an event over midnight is on both days, and stored text stays text', async () => {
    const own = await serve({ env: clockAt() });
    const title = `</script><!--<img src=x onerror="document.title='ran'"> $& $' <b>bold</b>`;
    await addEvents(own, [
      event(title, '10 11:00-12:00', { location: title }),
      { title: 'Night train', startDate: '2027-03-10T22:00', endDate: '2027-03-11T06:00' },
      { title: 'Late show', startDate: '2027-03-11T22:00', endDate: '2027-03-12T00:00' },
    ]);
    await addReminders(own, [{ title, dueDate: '2027-03-10' }]);
    addFile(own.env, 'other', 'broken', [`SUMMARY:${title}`, 'DTSTART:soon']);
    const page = await open();
    for (const view of [
      await openFile(own.env, ['week']),
      await showInHost(page, own, { action: 'agenda', ...WEEK }),
    ]) {
      await view.locator('.today .event').first().click();
      expect(await view.locator('.title', { hasText: 'script' }).allTextContents()).toEqual([title, title]);
      expect(await view.locator('.card strong').textContent()).toBe(title);
      expect(await view.locator('.notice').first().innerText()).toContain('could not be read');
      expect(await view.locator('img').count()).toBe(0);
      expect([await block(view, 'Night train').count(), await block(view, 'Late show').count()]).toEqual([2, 1]);
    }
  });
});
