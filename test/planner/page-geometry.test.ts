/** In the grid, position is the truth: each block's edges are measured against the labelled hours. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import { chromiumPath, launchBrowser, openPage, showInHost } from './browser.ts';
import { addEvents, clockAt, event, WEEK } from './world.ts';

const timeAt = (day, minutes) => new Date(Date.UTC(2027, 3, day, 0, minutes)).toISOString().slice(0, 16);
const meeting = fc.record({
  day: fc.integer({ min: 0, max: 6 }),
  from: fc.oneof(fc.constantFrom(540, 600, 615), fc.integer({ min: 0, max: 1_439 })),
  minutes: fc.constantFrom(0, 5, 15, 15, 30, 45, 60, 60, 95, 480),
  words: fc.constantFrom(
    'Sync',
    'Quarterly infrastructure cost review with finance',
    'Donaudampfschifffahrtsgesellschaft',
  ),
});

/** Each block's title, day and box, with its edges in minutes as a reader would take them from the hours' lines. */
function measure(view) {
  return view.locator('.week').evaluate((week) => {
    const lines = [...week.querySelectorAll('.hour')].map((hour) => ({
      minute: Number.parseInt(hour.textContent, 10) * 60,
      y: hour.getBoundingClientRect().top,
    }));
    const perMinute = (lines[1].y - lines[0].y) / 60;
    const blocks = [...week.querySelectorAll('.block')].map((node) => {
      const { top, bottom, left, right } = node.getBoundingClientRect();
      const column = node.closest('.day').getBoundingClientRect();
      return {
        name: node.querySelector('.title').textContent.split(' ')[0],
        day: node.closest('.day').dataset.day,
        from: lines[0].minute + (top - lines[0].y) / perMinute,
        to: lines[0].minute + (bottom - lines[0].y) / perMinute,
        left,
        right,
        isInColumn: left >= column.left && right <= column.right,
      };
    });
    const bend = Math.max(
      ...lines.map(({ minute, y }) => Math.abs(y - lines[0].y - (minute - lines[0].minute) * perMinute)),
    );
    return { blocks, bend };
  });
}

describe.skipIf(missing('Chromium', chromiumPath))('the grid', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  const show = async (server, args, width) => {
    const { page } = await openPage(browser, { width, locale: 'en-GB' });
    return { page, view: await showInHost(page, server, { action: 'agenda', ...args }) };
  };

  test('draws every event of a random crowded week at its time and length, and none over another', async () => {
    const server = await serve({ env: clockAt() });
    const weeks = fc.sample(fc.array(meeting, { minLength: 45, maxLength: 60 }), { seed: 3, numRuns: 3 });
    for (const [week, meetings] of weeks.entries()) {
      const monday = 5 + 14 * week;
      const items = meetings.map(({ day, from, minutes, words }, index) => ({
        title: `${index} ${words}`,
        startDate: timeAt(monday + day, from),
        endDate: timeAt(monday + day, from + minutes),
      }));
      await addEvents(server, items);
      const dayAt = (offset) => timeAt(monday + offset, 0).slice(0, 10);
      const expected = meetings.flatMap(({ day, from, minutes }, index) => [
        { name: String(index), day: dayAt(day), from, to: Math.min(1_440, from + minutes) },
        ...(from + minutes > 1_440 && day < 6
          ? [{ name: String(index), day: dayAt(day + 1), from: 0, to: from + minutes - 1_440 }]
          : []),
      ]);
      const { page, view } = await show(server, { startDate: dayAt(0), endDate: dayAt(6) }, [1_280, 900, 1_600][week]);
      const { blocks, bend } = await measure(view);
      await page.close();

      expect([blocks.length, bend < 0.5]).toEqual([expected.length, true]);
      for (const { name, day, from, to } of expected) {
        const block = blocks.find((each) => each.name === name && each.day === day);
        // A pixel is about a minute. One parts a block from the next, and an event of no length is drawn as two.
        expect(Math.abs(block.from - from), `top of ${name}`).toBeLessThan(1);
        expect(Math.abs(block.to - to), `bottom of ${name}`).toBeLessThan(2.5);
        expect(block.isInColumn).toBe(true);
      }
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.from < b.to && b.from < a.to;
      expect(blocks.filter((a) => blocks.some((b) => meet(a, b)))).toEqual([]);
    }
  });

  test('keeps a trip as one bar, and the list names it once and shows the busy hours as strips', async () => {
    const server = await serve({ env: clockAt() });
    await addEvents(server, [
      { title: 'Lisbon', startDate: '2027-03-11T18:00', endDate: '2027-03-13T20:00' },
      { title: 'Term break', startDate: '2027-03-06', endDate: '2027-03-09' },
      event('Review', '10 13:00-15:30'),
      event('Optional', '10 16:00-17:00', { availability: 'free' }),
    ]);
    const { page, view } = await show(server, WEEK, 1_280);
    const days = await Promise.all((await view.locator('.day').all()).map((day) => day.boundingBox()));
    const columnAt = (x) => days.findIndex((day) => x >= day.x && x < day.x + day.width);
    for (const [title, columns] of Object.entries({ Lisbon: [3, 5], 'Term break': [0, 1] })) {
      const { x, width } = await view.locator('.event', { hasText: title }).boundingBox();
      expect([columnAt(x), columnAt(x + width)], title).toEqual(columns);
    }

    await page.setViewportSize({ width: 700, height: 800 });
    await view.locator('.list').waitFor();
    expect(await view.locator('.event', { hasText: 'Lisbon' }).innerText()).toMatch(/11 Mar, 18:00 – .*13 Mar, 20:00/);
    expect([await view.locator('.strip').count(), await view.locator('.rail').count()]).toEqual([7, 3]);
    const [strip, busy] = await Promise.all(
      ['.today .strip', '.today .strip i'].map((each) => view.locator(each).boundingBox()),
    );
    // The strip runs from 8:00 to 18:00.
    expect([(busy.x - strip.x) / strip.width, busy.width / strip.width]).toEqual([
      expect.closeTo(0.5, 2),
      expect.closeTo(0.25, 2),
    ]);
    await page.close();
  });
});
