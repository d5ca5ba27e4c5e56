import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { launch, serve } from '../support/product.ts';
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
import { fillCrowdedWeek, HEBREW, JOIN_URL, LONG_PLACE, LONG_TITLE } from './crowded-week.ts';
import { addEvents, addFile, addReminders, clockAt, event, fillWeek, WEEK } from './world.ts';

describe.skipIf(missing('Chromium', chromiumPath))('the week view', () => {
  let browser;
  let server;
  let crowded;

  beforeAll(async () => {
    const env = { ...clockAt(), LANG: 'en_GB.UTF-8' };
    [browser, server, crowded] = await Promise.all([launchBrowser(), launch({ env }), launch({ env })]);
    await Promise.all([fillWeek(server), fillCrowdedWeek(crowded)]);
    const { id } = await server.one('calendar_events', { action: 'read', search: 'Design review' });
    await server.call('calendar_events', { action: 'update', id, url: JOIN_URL });
  });
  afterAll(() => Promise.all([browser?.close(), server?.close(), crowded?.close()]));

  const open = (options) => openWatched(browser, options);
  const openFile = (env, words, options) => openSaved(browser, env, words, options);
  const styleOf = (locator, name) => locator.evaluate((node, name) => getComputedStyle(node)[name], name);
  const cutTitles = (view) =>
    view.locator('.day .title').evaluateAll((titles) =>
      titles
        .filter((title) => {
          const [own, box] = [title, title.closest('.event, .reminder, .free')].map((each) =>
            each.getBoundingClientRect(),
          );
          const isOutside = own.bottom > box.bottom + 1 || own.right > box.right + 1;
          return isOutside || title.scrollHeight > title.clientHeight + 1;
        })
        .map((title) => title.textContent.slice(0, 22)),
    );
  const covered = (view) =>
    view.locator('.day .event, .free .title').evaluateAll((nodes) => {
      const boxes = nodes.map((node) => node.getBoundingClientRect());
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return nodes.filter((_, index) => boxes.some((box) => meet(box, boxes[index]))).map((node) => node.textContent);
    });

  async function openCrowded(options, args = WEEK, host = {}) {
    const page = await open(options);
    return { page, view: await showInHost(page, crowded, { action: 'agenda', ...args }, host) };
  }

  test('draws the week through the handshake', async () => {
    const page = await open({ width: 1200, height: 1000 });
    const view = await showInHost(page, server, { action: 'agenda', ...WEEK });
    const days = await Promise.all((await view.locator('.day').all()).map((day) => day.boundingBox()));
    expect(days).toHaveLength(7);
    expect(new Set(days.map(({ y }) => y)).size).toBe(1);

    const [budget, dentist] = [await block(view, 'Budget').boundingBox(), await block(view, 'Dentist').boundingBox()];
    expect(budget.x + budget.width).toBeLessThanOrEqual(dentist.x);
    expect(dentist.x + dentist.width).toBeLessThanOrEqual(days[3].x);
    // An hour apart, and the first is an hour and a half long.
    expect((budget.height + 1) / (dentist.y - budget.y)).toBeCloseTo(1.5, 1);
    expect(await styleOf(block(view, 'Dentist'), 'borderLeftColor')).toBe('rgb(168, 85, 247)');
    expect(await view.locator('.conflict').count()).toBe(2);

    expect(await view.locator('.today .reminder').innerText()).toMatch(/Send invoice\s4:30\sPM/);
    expect(await view.locator('.today .free .title').allInnerTexts()).toEqual(['40m free', '1h 30m free', '1h free']);
    expect(await view.locator('.overdue').innerText()).toMatch(/2 overdue.*Renew passport.*Return library books/s);
    await expect.poll(async () => (await page.locator('iframe').boundingBox()).height).toBeGreaterThan(600);
    // WEEK_SCREENSHOT=docs/images/week.png renews the picture in the docs.
    if (process.env.WEEK_SCREENSHOT) await view.locator('body').screenshot({ path: process.env.WEEK_SCREENSHOT });
    await block(view, 'Design review').click();
    expect(await textOf(view.locator('.card'))).toBe('Design review Wed, Mar 10, 11 AM – 12:30 PM Room 2 Work Join');
  });

  slowTest("follows the host's theme and locale, and ends when told", async () => {
    const page = await open({ colorScheme: 'light' });
    const hostContext = { theme: 'dark', locale: 'de-DE' };
    const view = await showInHost(page, server, { action: 'agenda' }, { hostContext });
    expect(await view.locator('h1').innerText()).toBe('Mittwoch, 10. März 2027');
    expect(await styleOf(view.locator('body'), 'backgroundColor')).toBe('rgb(28, 28, 31)');
    await page.evaluate(() => bridge.setHostContext({ theme: 'light' }));
    await expect.poll(() => styleOf(view.locator('body'), 'backgroundColor')).toBe('rgb(255, 255, 255)');
    expect(await page.evaluate(() => bridge.teardownResource({}))).toEqual({});
  });

  slowTest('shows the whole week whichever page the assistant read', async () => {
    const args = { action: 'agenda', ...WEEK, limit: 4 };
    const { nextCursor } = await server.call('planner', args);
    for (const cursor of [undefined, nextCursor]) {
      const view = await showInHost(await open(), server, { ...args, cursor });
      expect(await view.locator('.event').count()).toBe(23);
      expect(await view.locator('.notice').count()).toBe(0);
    }
  });

  slowTest('says that it is partial if the host calls no tools', async () => {
    const view = await showInHost(
      await open(),
      server,
      { action: 'agenda', ...WEEK, limit: 6 },
      { canCallTools: false },
    );
    expect(await view.locator('.notice').innerText()).toContain('only part');
    expect(await view.getByRole('button', { name: /Later|Join/ }).count()).toBe(0);
    expect(await view.getByRole('checkbox').count()).toBe(0);
  });

  test('a crowded week is a grid where titles have room, and otherwise a list that cuts nothing', async () => {
    const { page, view } = await openCrowded({ width: 1280 });
    for (const width of [1280, 700, 390]) {
      await page.setViewportSize({ width, height: 800 });
      await view.locator(width === 1280 ? '.week' : '.list').waitFor();
      expect(await covered(view)).toEqual([]);
      expect(await view.locator('html').evaluate((root) => root.scrollWidth)).toBe(width);
      if (width === 1280) continue;
      expect(await cutTitles(view)).toEqual([]);
      expect(await view.locator('.strip').count()).toBe(7);
    }
  });

  slowTest('shows every reminder or says how many more, and gives a night flight its real times', async () => {
    const { view } = await openCrowded({ width: 1000 });
    expect(await textOf(view.locator('.overdue'))).toMatch(/^3 overdue.*Renew passport.*File expenses.*לאמא/);
    expect(await view.locator('.today .reminder').count()).toBe(4);
    await view.locator('.today').getByRole('button', { name: '+4 more' }).click();
    expect(await view.locator('.today .reminder').count()).toBe(8);
    const flight = await Promise.all((await block(view, 'Flight').locator('.time').all()).map(textOf));
    expect(flight).toEqual(['9:30 PM → Sat 5:10 AM', 'Fri 9:30 PM → 5:10 AM']);
    expect(await textOf(block(view, 'Town hall'))).toContain('cancelled');
  });

  slowTest(
    'a card has all of a long text, names the other meeting, and keeps right-to-left text in order',
    async () => {
      const { page, view } = await openCrowded({ width: 1000 });
      for (const each of [view, await openFile(crowded.env, ['week'])]) {
        await block(each, 'Review of the supplier').click();
        await says(each.locator('.card')).toContain(`${LONG_TITLE} Thu, Mar 11, 10 AM – 11 AM ${LONG_PLACE}`);
      }
      await page.keyboard.press('Escape');
      await says(view.locator(':focus')).toMatch(/^Review of the supplier.*10 AM/);
      await block(view, 'Dentist').click();
      expect(await textOf(view.locator('.clashes'))).toBe('Conflicts with Budget check-in Wed, Mar 10, 3 PM – 4 PM');
      await page.keyboard.press('Escape');
      expect(await textOf(view.locator(':focus'))).toContain('Dentist');
      await block(view, HEBREW).click();
      for (const text of ['.card .heading', '.card .line:not(.heading)', '.overdue .title:has-text("לאמא")'])
        expect(await styleOf(view.locator(text), 'direction')).toBe('rtl');
    },
  );

  test('moves by whole weeks, counts every click, keeps the focus, and opens a day from its heading', async () => {
    const { page, view } = await openCrowded({}, { startDate: '2027-03-08', endDate: '2027-03-12' });
    const heading = () => says(view.locator('h1'));
    await view.getByRole('button', { name: 'Later' }).focus();
    await page.keyboard.press('Enter');
    await heading().toBe('March 15 – 19, 2027');
    await page.keyboard.press('Enter');
    await heading().toBe('March 22 – 26, 2027');
    await view.getByRole('button', { name: 'Earlier' }).evaluate((node) => [node.click(), node.click(), node.click()]);
    await heading().toBe('March 1 – 5, 2027');
    for (const [name, shown] of [
      ['Today', 'March 8 – 12, 2027'],
      ['Day', 'Wednesday, March 10, 2027'],
      ['Week', 'March 8 – 12, 2027'],
      ['Friday, March 12', 'Friday, March 12, 2027'],
      ['Later', 'Saturday, March 13, 2027'],
      ['Week', 'March 8 – 14, 2027'],
    ]) {
      await press(view, name);
      await heading().toBe(shown);
    }
  });

  slowTest('keeps the week when the host fails a load, and tries again', async () => {
    const { page, view } = await openCrowded();
    await page.evaluate(() => {
      bridge.oncalltool = () => {
        bridge.oncalltool = (params) => callServer(params);
        throw new Error('The user declined.');
      };
    });
    await press(view, 'Later');
    await says(view.getByRole('alert')).toContain('The user declined.');
    expect(await block(view, 'Dentist').count()).toBe(1);
    await press(view, 'Try again');
    await says(view.locator('h1')).toBe('March 15 – 21, 2027');
    expect(await view.getByRole('alert').count()).toBe(0);
  });

  slowTest('says that a week is empty, which hours it covers, and how old it is', async () => {
    const { view } = await openCrowded({}, { startDate: '2027-03-09T13:00', endDate: '2027-03-09T17:00' });
    expect(await textOf(view.locator('.summary'))).toMatch(/^Only 1 PM – 5 PM 5 events/);
    expect(await textOf(view.locator('.hour').first())).toBe('1 PM');
    await press(view, 'Week');
    await says(view.locator('h1')).toBe('March 8 – 14, 2027');

    const empty = await openFile(server.env, ['next', 'week'], { now: '2027-03-16T12:00:00-04:00' });
    expect(await textOf(empty.locator('.summary'))).toBe('');
    expect(await textOf(empty.locator('.empty'))).toBe('Nothing is planned.');
    const old = await openFile(server.env, ['week'], { now: '2027-03-12T12:00:00-05:00' });
    expect(await textOf(old.locator('.notice'))).toBe('As of Wed, Mar 10, 10:20 AM.');
    expect(await old.locator('.today').getAttribute('data-day')).toBe('2027-03-12');
    expect(await old.locator('.now, .next').count()).toBe(0);
  });

  slowTest('names the zone that was asked for, and draws in it', async () => {
    const { view } = await openCrowded({}, { timezone: 'America/Los_Angeles' });
    expect(await textOf(view.locator('.summary'))).toContain('Times in America/Los Angeles');
    expect(await textOf(view.locator('.next'))).toContain('Design review 8 AM, in 40m');
  });

  test('on a phone it opens on today, with what is next and its Join button', async () => {
    const { page, view } = await openCrowded({ width: 390 });
    expect(await view.locator('.day').first().getAttribute('data-day')).toBe('2027-03-10');
    expect(await textOf(view.locator('.now'))).toBe('10:20 AM');
    expect(await textOf(view.locator('.next'))).toBe('Next Design review 11 AM, in 40m Join');
    await view.locator('.next .join').click();
    await expect.poll(() => page.evaluate(() => opened)).toEqual([JOIN_URL]);
    await press(view, 'Show 2 earlier days');
    expect(await view.locator('.day').count()).toBe(7);
  });

  test('ticks a reminder off and undoes that, and leaves alone one that has moved on', async () => {
    const { view } = await openCrowded();
    const stored = (search) => crowded.one('reminders_tasks', { action: 'read', search, showCompleted: true });
    await view
      .getByRole('checkbox', { name: 'Complete File expenses' })
      .evaluate((node) => [node.click(), node.click()]);
    await says(view.locator('.overdue')).toMatch(/^2 overdue/);
    expect((await stored('File expenses')).isCompleted).toBe(true);
    await press(view, 'Undo');
    await says(view.locator('.overdue')).toMatch(/^3 overdue/);
    expect((await stored('File expenses')).isCompleted).toBeFalsy();

    const { id } = await stored('Water plants');
    const { changeId } = await crowded.call('reminders_tasks', { action: 'update', id, completed: true });
    expect(await view.locator('.projected').allInnerTexts()).toEqual([expect.stringContaining('Water plants')]);
    await view.getByRole('checkbox', { name: 'Complete Water plants' }).click();
    await says(view.getByRole('alert')).toContain('left alone');
    expect((await crowded.one('reminders_tasks', { action: 'read', id })).dueDate).toBe('2027-03-13');
    await crowded.call('history', { action: 'undo', id: changeId });
  });

  slowTest.each([
    ['--read-only', {}],
    ['--require-write-confirmation', { CALENDAR_ALLOW_DETAILS: 'false' }],
  ])('with %s, in a host that cannot ask, nothing can be ticked', async (flag, env) => {
    const own = await serve({ env: { ...crowded.env, ...env }, args: [flag] });
    const view = await showInHost(await open(), own, { action: 'agenda' });
    expect([await view.locator('.reminder').count(), await view.getByRole('checkbox').count()]).toEqual([11, 0]);
    expect(await view.locator('.join').count()).toBe(env.CALENDAR_ALLOW_DETAILS ? 0 : 1);
  });

  slowTest('draws free slots and conflicts, and shows an error as an error', async () => {
    const slots = await showInHost(await open(), server, { action: 'free_slots', durationMinutes: 240 });
    expect(await slots.locator('.free .title').allInnerTexts()).toEqual(['8h free', '8h free']);
    const conflicts = await showInHost(await open(), server, { action: 'conflicts' });
    expect(await conflicts.locator('.conflict .title').allInnerTexts()).toEqual(['Budget check-in', 'Dentist']);
    const failed = await showInHost(await open(), server, { action: 'agenda', calendars: ['Nowhere'] });
    expect(await failed.locator('main').innerText()).toMatch(/^not_found/);
  });

  slowTest('stands alone as a file, in light and dark, and becomes a list when narrow', async () => {
    const page = await openFile(server.env, ['week'], { colorScheme: 'dark', width: 380 });
    await press(page, 'Show 2 earlier days');
    expect(await page.locator('.event').count()).toBe(23);
    expect(await styleOf(page.locator('body'), 'backgroundColor')).toBe('rgb(28, 28, 31)');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
    expect((await block(page, 'Dentist').boundingBox()).width).toBeGreaterThan(280);
    await page.emulateMedia({ colorScheme: 'light' });
    expect(await styleOf(page.locator('body'), 'backgroundColor')).toBe('rgb(255, 255, 255)');
  });

  slowTest('an event over midnight is on both days, and stored text stays text', async () => {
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
      expect(await view.locator('.day .title', { hasText: 'script' }).allTextContents()).toEqual([title, title]);
      expect(await view.locator('.card .heading').textContent()).toBe(title);
      expect(await view.locator('.notice').first().innerText()).toContain('could not be read');
      expect(await view.locator('img').count()).toBe(0);
      expect([await block(view, 'Night train').count(), await block(view, 'Late show').count()]).toEqual([2, 1]);
    }
  });
});
