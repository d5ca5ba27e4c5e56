/** What people ask of a repeating event, through MCP, on every store that can change part of a series. */
import { describe, expect, test } from 'vitest';
import { TOOL, withEvents } from '../calendar/support.ts';
import { FIRST, SECOND } from '../contract/world.ts';
import { confirming, serve } from '../support/product.ts';

const weekly = (...daysOfWeek) => ({ frequency: 'weekly', daysOfWeek });
const LINK = 'https://example.com/new';

withEvents((world, { create, update, refusal, list }) => {
  const remove = (input) => world.server.call(TOOL, { action: 'delete', ...input });
  const undo = ({ changeId }) => world.server.call('history', { action: 'undo', id: changeId });
  const until = (endDate) => list({ endDate, detail: true });
  /** The occurrences up to a day, as `01-11` with any note. */
  const days = async (endDate = '2027-01-24') =>
    (await until(endDate))
      .map(({ startDate, notes }) => startDate.slice(5, 10) + (notes ? ` ${notes}` : ''))
      .join(', ');
  const gym = async (recurrence, start = '2027-01-04T07:00') => (await create('Gym', start, { recurrence })).id;
  const from = (id, occurrenceDate) => ({ id, occurrenceDate, span: 'future-events' });
  const note = (id, occurrenceDate, text) => update({ id, occurrenceDate, note: text });

  /** Tuesdays from 5 January, which have been in another room since 2 February. */
  async function splitSeries(change = { location: 'Room 2' }) {
    const first = await gym({ frequency: 'weekly' }, '2027-01-05T09:00');
    return [first, (await update({ ...from(first, '2027-02-02'), ...change })).records[0].id];
  }

  describe.runIf(world.can('occurrenceWrites'))('a series', () => {
    test('under new weekdays, exceptions on days that stay do not move, and those of Wednesday go to Thursday', async () => {
      const id = await gym(weekly('Monday', 'Wednesday', 'Friday'));
      await remove({ id, occurrenceDate: '2027-01-18' });
      await remove({ id, occurrenceDate: '2027-01-20' });
      await note(id, '2027-01-11', 'legs');
      await note(id, '2027-01-13', 'arms');
      const before = await days();
      const change = await update({ ...from(id, '2027-01-06'), recurrence: weekly('Monday', 'Thursday', 'Friday') });
      expect(await days()).toBe('01-04, 01-07, 01-08, 01-11 legs, 01-14 arms, 01-15, 01-22');
      expect(change.records[0].effect).toEqual({
        moves: expect.stringMatching(/^2027-01-06T07:00 to 2027-01-07T07:00, .* with no end$/),
      });
      await undo(change);
      expect(await days()).toBe(before);
    });

    test('the first id of a split series stands for all of it in a read, an export, a brief and history', async () => {
      const [id, later] = await splitSeries();
      await create('Other', '2027-02-03T09:00');
      const read = async (tool, input) => (await world.server.call(tool, { id, ...input })).records;
      const listed = await read(TOOL, { action: 'read', startDate: '2027-01-20', endDate: '2027-02-10' });
      expect(listed.map(({ startDate }) => startDate.slice(5, 10))).toEqual(['01-26', '02-02', '02-09']);
      const [{ ics }] = await read(TOOL, { action: 'export' });
      expect(ics.match(/(?<=^DTSTART.*:)2027\d{4}/gm).sort()).toEqual(['20270105', '20270202']);
      const [briefed] = await read('planner', { action: 'brief', occurrenceDate: '2027-02-16' });
      expect(briefed).toMatchObject({ id: later, location: 'Room 2' });
      const { changeId } = await remove({ id, occurrenceDate: '2027-02-16' });
      expect((await read('history', { action: 'read' }))[0].id).toBe(changeId);
    });

    test.each([
      [{ recurrence: { occurrenceCount: 2 } }, '01-06, 01-13'],
      [{ recurrence: { endDate: '2027-02-10' } }, '01-06, 01-13, 01-20, 01-27, 02-03, 02-10'],
      [{ recurrence: { interval: 3 } }, '01-06, 01-27, 02-17'],
      [{ clear: ['recurrence'] }, '01-06'],
    ])('a copy of a split series with %j follows that rule once, not once for each piece', async (rule, expected) => {
      const [id] = await splitSeries();
      await update({ id, span: 'all-events', recurrence: { endDate: '2027-02-28' } });
      const copy = await world.server.call(TOOL, { action: 'copy', id, span: 'all-events', shift: '1d', ...rule });
      expect(copy.warnings.join()).toContain('later pieces');
      await remove({ id, span: 'all-events' });
      expect(await days('2027-04-30')).toBe(expected);
    });

    test.each([
      [true, { daysOfWeek: ['last Friday'] }, '2027-01-29', '2027-06-25', '06-25, 07-30, 08-27, 09-24'],
      [false, { daysOfWeek: ['last Friday'] }, '2027-01-29', '2027-06-25', '06-25, 07-30, 08-27, 09-24'],
      [true, {}, '2027-01-26', '2027-06-26', '06-26, 07-26, 08-26, 09-26'],
      [false, {}, '2027-01-26', '2027-06-26', '06-26, 07-26, 08-26, 09-26'],
    ])(
      'a copy of a monthly series (split: %s, %j) keeps its day and its last month',
      async (isSplit, rule, first, startDate, expected) => {
        const endDate = rule.daysOfWeek ? '2027-04-30' : '2027-04-26';
        const id = await gym({ frequency: 'monthly', endDate, ...rule }, `${first}T09:00`);
        if (isSplit) await update({ ...from(id, '2027-03-26'), location: 'Room 2' });
        await world.server.call(TOOL, { action: 'copy', id, span: 'all-events', startDate });
        await remove({ id, span: 'all-events' });
        expect(await days('2027-12-31')).toBe(expected);
      },
    );

    test('a brief of a series that was split in the past is of its next occurrence', async () => {
      const id = await gym({ frequency: 'weekly' }, '2025-11-04T09:00');
      await update({ ...from(id, '2025-12-02'), location: 'Room 2' });
      const { now, records } = await world.server.call('planner', { action: 'brief', id });
      expect(Date.parse(records[0].endDate)).toBeGreaterThan(Date.parse(now));
    });

    test.each([0, 1])('a rule that is filled with interval %i to give its end keeps its own', async (interval) => {
      const id = await gym({ frequency: 'weekly', interval: 2 });
      const recurrence = { frequency: 'unset', interval, endDate: '2027-02-07', occurrenceCount: 0, daysOfWeek: [] };
      await update({ id, span: 'all-events', recurrence });
      expect(await days('2027-03-31')).toBe('01-04, 01-18, 02-01');
    });

    test('history finds a copy as copied, and an undo previews only what a person would see change', async () => {
      const id = await gym({ frequency: 'weekly' });
      const copy = await world.server.call(TOOL, { action: 'copy', id, occurrenceDate: '2027-01-11', shift: '1d' });
      const found = await world.server.call('history', { action: 'read', search: 'copied gym' });
      expect(found.records[0].id).toBe(copy.changeId);
      const { changeId } = await update({ id: copy.records[0].id, title: 'Swim' });
      const { records } = await world.server.call('history', { action: 'undo', id: changeId, dryRun: true });
      expect(records[0].after).toEqual({ ...records[0].before, title: 'Gym' });
      expect(records[0].before).not.toHaveProperty('lastModifiedDate');
    });

    test('a new start and one more weekday leave the exceptions where they are', async () => {
      const id = await gym(weekly('Monday', 'Wednesday'));
      await remove({ id, occurrenceDate: '2027-01-18' });
      await update({
        ...from(id, '2027-01-06'),
        startDate: '2027-01-08',
        recurrence: weekly('Monday', 'Wednesday', 'Friday'),
      });
      expect(await days()).toBe('01-04, 01-08, 01-11, 01-13, 01-15, 01-20, 01-22');
    });

    test('a new day moves only its weekday, a shift moves all, and a move that no rule holds gives both calls', async () => {
      const id = await gym(weekly('Monday', 'Wednesday', 'Friday'));
      const wednesday = from(id, '2027-01-06');
      const change = await update({ ...wednesday, startDate: '2027-01-07' });
      expect(await days('2027-01-16')).toBe('01-04, 01-07, 01-08, 01-11, 01-14, 01-15');
      expect(change.records[0].effect).toEqual({ moves: expect.stringMatching(/with no end$/) });
      await undo(change);
      const refused = await refusal('update', { ...wednesday, startDate: '2027-01-08' });
      const [all, one] = refused.match(/\{.*?\}/g).map((call) => JSON.parse(call));
      expect([refused.split(':')[0], all.shift, one.span]).toEqual(['ambiguous', '2d', undefined]);
      await world.server.call(TOOL, { ...one, dryRun: true });
      await world.server.call(TOOL, all);
      expect(await days('2027-01-16')).toBe('01-04, 01-08, 01-10, 01-13, 01-15');
    });

    test.each([
      [
        { ...weekly('Monday', 'Wednesday', 'Friday'), endDate: '2027-01-13' },
        '01-06',
        '01-09',
        '01-04, 01-08, 01-09, 01-11, 01-16',
      ],
      [
        { frequency: 'monthly', daysOfMonth: [4, 15], occurrenceCount: 4 },
        '01-15',
        '01-20',
        '01-04, 01-20, 02-04, 02-20',
      ],
    ])('%j moves one of its days and gains none', async (recurrence, day, to, expected) => {
      await update({
        id: await gym(recurrence),
        span: 'all-events',
        occurrenceDate: `2027-${day}`,
        startDate: `2027-${to}`,
      });
      expect(await days('2027-12-31')).toBe(expected);
    });

    test('a change reaches every piece, as one change that names them', async () => {
      const [first, second] = await splitSeries();
      const linked = await update({ ...from(first, '2027-01-05'), url: LINK });
      expect(linked.records.map(({ id }) => id)).toEqual([first, second]);
      expect(linked.warnings.join()).toMatch(new RegExp(`pieces.*${first}.*${second}`));
      await update({ ids: [second, first], span: 'all-events', title: 'Swim' });
      const shown = async () =>
        (await until('2027-02-10')).map(({ title, url, location }) => [title, url, location].join());
      const renamed = [...Array(4).fill(`Swim,${LINK},`), ...Array(2).fill(`Swim,${LINK},Room 2`)];
      expect(await shown()).toEqual(renamed);
      const deleted = await remove(from(first, '2027-01-05'));
      expect([deleted.records.length, await days('2027-12-31')]).toEqual([2, '']);
      await undo(deleted);
      expect(await shown()).toEqual(renamed);
    });

    test('pieces end together, with each meeting once', async () => {
      const [first, second] = await splitSeries();
      await update({ id: first, span: 'all-events', recurrence: { endDate: '2027-02-28' } });
      expect(await days('2027-12-31')).toBe('01-05, 01-12, 01-19, 01-26, 02-02, 02-09, 02-16, 02-23');
      await update({ id: first, span: 'all-events', recurrence: { occurrenceCount: 6 } });
      expect(await days('2027-12-31')).toBe('01-05, 01-12, 01-19, 01-26, 02-02, 02-09');
      await update({ id: second, span: 'all-events', recurrence: { endDate: '2027-01-20' } });
      expect(await days('2027-12-31')).toBe('01-05, 01-12, 01-19');
    });

    test('pieces keep one rhythm, their own times, and one calendar', async () => {
      const [first] = await splitSeries({ startDate: '2027-02-04T10:00' });
      const starts = async () => (await until('2027-02-20')).map(({ startDate }) => startDate.slice(5, 13)).join(' ');
      const { recurrenceRules } = await world.server.one(TOOL, { action: 'read', id: first });
      const copied = { id: first, span: 'all-events', recurrence: { ...recurrenceRules[0], interval: 3 } };
      expect(await refusal('update', copied)).toMatch(/^ambiguous: .*end of one piece/);
      await update({ id: first, span: 'all-events', recurrence: { interval: 3 } });
      expect(await starts()).toBe('01-05T09 01-26T09 02-18T10');
      await update({ id: first, span: 'all-events', startDate: '2027-01-06', targetCalendar: SECOND });
      expect(await starts()).toBe('01-06T09 01-27T09 02-17T10');
      expect(await list({ filterCalendar: FIRST })).toEqual([]);
    });

    test('a read says where a series goes on, and its old id still reaches the later dates', async () => {
      const [first, second] = await splitSeries();
      expect(await world.server.one(TOOL, { action: 'read', id: first })).toMatchObject({ continuesAs: second });
      expect(
        (await list({ startDate: '2027-01-26', endDate: '2027-02-02' })).map(({ continuesAs }) => continuesAs),
      ).toEqual([second, undefined]);
      expect((await world.server.one(TOOL, { action: 'read', id: first, occurrenceDate: '2027-02-09' })).id).toBe(
        second,
      );
      await remove(from(first, '2027-02-09'));
      expect(await days('2027-12-31')).toBe('01-05, 01-12, 01-19, 01-26, 02-02');
    });

    test('a series that Calendar split is one, but not a course next term, or one on another day beside it', async () => {
      const ending = (endDate) => ({ frequency: 'weekly', endDate });
      const first = await gym(ending('2027-01-18'), '2027-01-05T09:00');
      await gym(ending('2027-01-26'), '2027-01-19T10:00');
      await gym(ending('2027-02-16'), '2027-02-09T09:00');
      await gym(ending('2027-01-20'), '2027-01-07T18:00');
      await gym(ending('2027-01-28'), '2027-01-21T18:00');
      const { warnings } = await remove({ id: first, span: 'all-events' });
      expect(warnings.join()).toMatch(/same title runs from 2027-02-09 to 2027-02-16.*left as it is/);
      expect(await days('2027-12-31')).toBe('01-07, 01-14, 01-21, 01-28, 02-09, 02-16');
    });

    test('a series that ends beside the split of a namesake does not take its later piece', async () => {
      const ending = (endDate) => ({ frequency: 'weekly', endDate });
      const mondays = await gym(ending('2027-01-25'));
      await gym(ending('2027-01-27'), '2027-01-07T18:00');
      await gym(ending('2027-02-04'), '2027-01-28T18:00');
      expect((await list({ endDate: '2027-01-05' }))[0].continuesAs).toBeUndefined();
      await remove(from(mondays, '2027-01-11'));
      expect(await days('2027-12-31')).toBe('01-04, 01-07, 01-14, 01-21, 01-28, 02-04');
    });

    test.each([
      [{ interval: 2 }, '01-05, 01-19, 02-02, 02-16, 03-02, 03-16'],
      [{ daysOfWeek: ['Tuesday', 'Friday'] }, '01-05, 01-08, 01-12, 01-15, 01-19, 01-22'],
    ])('six lessons in two pieces are still six under %j', async (recurrence, expected) => {
      const id = await gym({ frequency: 'weekly', occurrenceCount: 6 }, '2027-01-05T09:00');
      await update({ ...from(id, '2027-01-26'), location: 'Room 2' });
      const before = await days('2027-12-31');
      const change = await update({ id, span: 'all-events', recurrence });
      expect(await days('2027-12-31')).toBe(expected);
      await undo(change);
      expect(await days('2027-12-31')).toBe(before);
    });

    test('an interval reaches every piece, also when the one that is named has it already', async () => {
      const [first, second] = await splitSeries({ recurrence: { interval: 2 } });
      const filledIn = { frequency: '', interval: 1, endDate: '' };
      await update({ id: second, span: 'all-events', location: 'Pool', recurrence: filledIn });
      expect(await days('2027-02-20')).toBe('01-05, 01-12, 01-19, 01-26, 02-02, 02-16');
      const weeklyAgain = await update({ id: first, span: 'all-events', recurrence: { interval: 1 } });
      expect(await days('2027-02-20')).toBe('01-05, 01-12, 01-19, 01-26, 02-02, 02-09, 02-16');
      await undo(weeklyAgain);
      await update({ id: second, span: 'all-events', recurrence: { interval: 2 } });
      expect(await days('2027-02-20')).toBe('01-05, 01-19, 02-02, 02-16');
    });

    test.each([{ shift: '1w' }, { recurrence: { frequency: 'monthly', daysOfMonth: [15] } }])(
      'a fortnightly series that goes on with %j is still one series',
      async (change) => {
        const id = await gym({ frequency: 'weekly', interval: 2 });
        await update({ ...from(id, '2027-01-18'), ...change });
        await remove({ id, span: 'all-events' });
        expect(await days('2027-12-31')).toBe('');
      },
    );

    test('a day with no occurrence names the next, and a whole new rule says that it drops the end', async () => {
      const [id] = await splitSeries({ recurrence: { occurrenceCount: 4 } });
      expect(await refusal('delete', from(id, '2027-01-28'))).toContain('The next is 2027-02-02T09:00');
      const change = (recurrence) => update({ id, span: 'all-events', recurrence });
      expect((await change({ daysOfWeek: ['Wednesday'] })).warnings.join()).not.toContain('had an end');
      expect((await change(weekly('Thursday'))).warnings.join()).toContain('had an end');
    });

    test.runIf(world.store !== 'eventkit')(
      'RELATED-TO is written, and holds pieces together under other titles',
      async () => {
        const [first, second] = await splitSeries({ title: 'Swim' });
        expect(JSON.stringify(await world.server.call(TOOL, { action: 'export', id: second }))).toContain(
          'RELATED-TO;RELTYPE=SIBLING',
        );
        await remove({ id: first, span: 'all-events' });
        expect(await days('2027-12-31')).toBe('');
      },
    );

    test('a new rule that leaves only a deleted day is refused, and does not delete the series', async () => {
      const id = await gym(weekly('Monday', 'Wednesday'));
      await remove({ id, occurrenceDate: '2027-01-06' });
      const recurrence = { ...weekly('Wednesday'), occurrenceCount: 1 };
      expect(await refusal('update', { id, span: 'all-events', recurrence })).toContain('gives no date');
      expect(await days('2027-01-13')).toBe('01-04, 01-11, 01-13');
    });

    test('an edit in an off week is kept apart, and only an earlier end deletes one; both are named first', async () => {
      const id = await gym({ frequency: 'weekly' });
      await note(id, '2027-01-11', 'legs');
      await note(id, '2027-02-01', 'arms');
      const fortnightly = { id, span: 'all-events', recurrence: { interval: 2 } };
      const preview = await update({ ...fortnightly, dryRun: true });
      expect(preview.records[0].effect.setApart).toBe('2027-01-11T07:00');
      const change = await update(fortnightly);
      for (const { warnings } of [preview, change])
        expect(warnings.join()).toMatch(/event of its own: "Gym" at 2027-01-11/);
      expect(await days('2027-02-10')).toBe('01-04, 01-11 legs, 01-18, 02-01 arms');
      const apart = (await until('2027-01-11'))[1];
      expect([apart.id, apart.recurrenceRules]).toEqual([change.records[1].id, undefined]);
      const ended = await update({ id, span: 'all-events', recurrence: { endDate: '2027-01-20' } });
      expect(ended.warnings.join()).toMatch(/deleted too: "Gym" at 2027-02-01/);
      expect(await days('2027-12-31')).toBe('01-04, 01-11 legs, 01-18');
      await undo(ended);
      await undo(change);
      expect(await days('2027-02-05')).toBe('01-04, 01-11 legs, 01-18, 01-25, 02-01 arms');
    });

    test('the form, the overlap check and the policy on deletes read the same effect', async () => {
      // Overlaps are checked only from now on.
      const id = await gym(weekly('Monday', 'Wednesday'), '2038-01-04T07:00');
      await remove({ id, occurrenceDate: '2038-01-20' });
      for (const day of ['11', '14', '21']) await create(`Busy ${day}`, `2038-01-${day}T07:30`);
      const forms = [];
      const onForm = ({ message }) => forms.push(message) && confirming();
      const careful = await serve({
        env: { ...world.server.env, CALENDAR_ALLOW_DELETE: '0' },
        args: ['--require-write-confirmation'],
        onForm,
      });
      const change = { action: 'update', id, span: 'all-events' };
      expect(await careful.refusal(TOOL, { ...change, recurrence: weekly('Monday') })).toMatch(/^forbidden/);
      const moved = await careful.call(TOOL, { ...change, recurrence: weekly('Monday', 'Thursday') });
      expect(forms).toEqual([expect.stringContaining('moves: 2038-01-06T07:00 to 2038-01-07T07:00')]);
      expect(moved.warnings.filter((text) => text.includes('overlaps'))).toEqual([expect.stringContaining('Busy 14')]);
      await careful.call('history', { action: 'undo', id: moved.changeId });
    });

    test('a delete with dates skips that stretch, in every piece', async () => {
      const [id] = await splitSeries();
      const away = { id, startDate: '2027-01-20', endDate: '2027-02-09' };
      const skipped = await remove(away);
      expect(await days('2027-02-28')).toBe('01-05, 01-12, 01-19, 02-16, 02-23');
      expect(skipped.records.map(({ effect }) => effect.goes)).toEqual([
        '2027-01-26T09:00',
        '2027-02-02T09:00, 2027-02-09T09:00',
      ]);
      expect(await remove(away)).toMatchObject({
        records: [],
        warnings: [expect.stringContaining('has no occurrence')],
      });
      expect(await refusal('delete', { id, startDate: '2027-01-05' })).toContain('endDate: is needed too');
      expect(await refusal('delete', { ...away, span: 'all-events' })).toContain('cannot go with');
      await undo(skipped);
      expect(await days('2027-02-10')).toBe('01-05, 01-12, 01-19, 01-26, 02-02, 02-09');
    });

    test('a request that changes nothing neither splits the series nor is recorded', async () => {
      const id = await gym(weekly('Monday', 'Wednesday'));
      for (const input of [
        { title: 'Gym' },
        { startDate: '2027-01-06T07:00' },
        { recurrence: weekly('Wednesday', 'Monday') },
      ]) {
        const { changeId, warnings } = await update({ ...from(id, '2027-01-06'), ...input });
        expect([changeId, warnings]).toEqual([undefined, [expect.stringContaining('Already as asked')]]);
      }
    });

    test('a year after 29 February is the 28th', async () => {
      const { id } = await create('Party', '2028-02-29T19:00');
      expect((await update({ id, shift: '1y' })).records[0].startDate).toMatch(/^2029-02-28T19:00/);
    });

    test('an all-day yearly series takes its exceptions to its new date', async () => {
      const id = await gym({ frequency: 'yearly', occurrenceCount: 4 }, '2027-03-10');
      await remove({ id, occurrenceDate: '2028-03-10' });
      await note(id, '2029-03-10', 'ten years');
      await update({ id, span: 'all-events', startDate: '2027-04-12' });
      expect(await days('2031-12-31')).toBe('04-12, 04-12 ten years, 04-12');
    });

    test.each([
      ['2027-01-31T07:00', {}, '02-28, 03-31, 04-30'],
      ['2027-01-30T07:00', {}, '02-28, 03-30, 04-30'],
      ['2027-01-12T07:00', { daysOfWeek: ['2nd Tuesday'] }, '02-09, 03-09, 04-13'],
      ['2027-01-15T07:00', { daysOfMonth: [15, -1] }, '02-15, 02-28, 03-15'],
      [
        '2027-01-06T07:00',
        { daysOfWeek: ['1st Wednesday', '3rd Wednesday'], occurrenceCount: undefined, endDate: '2027-03-16' },
        '02-03, 02-17, 03-03, 03-17, 04-07',
      ],
    ])('a monthly series from %s keeps its day when it is put off by a month', async (start, rule, expected) => {
      const id = await gym({ frequency: 'monthly', occurrenceCount: 3, ...rule }, start);
      expect(await refusal('update', { id, span: 'all-events', shift: '1M' })).toContain('unclear');
      await update({ id, span: 'all-events', shift: '1mo' });
      expect(await days('2027-12-31')).toBe(expected);
    });
  });
});
