/** Requests in plain words, made with the call that a model would try first. */
import { expect, test } from 'vitest';
import { FIRST, onEveryStore } from '../contract/world.ts';
import { dayFromToday, serve } from '../support/product.ts';

const TOOL = 'reminders_tasks';
const HOME = { title: 'Home', latitude: 52.37, longitude: 4.89, radius: 150 };

onEveryStore(
  'reminders_lists',
  (world) => {
    const call = (input) => world.server.call(TOOL, input);
    const create = (input) => world.server.one(TOOL, { action: 'create', targetList: FIRST, title: 'Rent', ...input });
    const update = ({ id }, input) => world.server.one(TOOL, { action: 'update', id, ...input });
    const read = ({ id }) => world.server.one(TOOL, { action: 'read', id });
    const list = (input) => world.server.all(TOOL, { filterList: FIRST, ...input });
    const titles = async (input) => (await list(input)).map(({ title }) => title);
    const dues = async (input) => (await list(input)).map(({ dueDate }) => dueDate);
    const refusal = (input) => world.server.refusal(TOOL, { action: 'update', ...input });
    const day = (days) => dayFromToday(days, world.zone);
    const nextDues = async (reminder, count) => {
      const seen = [];
      while (seen.length < count) seen.push((await update(reminder, { completed: true })).nextDueDate);
      return seen;
    };
    const monthly = { frequency: 'monthly' };

    test('a bare date keeps the time and the alarm, until isAllDay says otherwise', async () => {
      const [timed, allDay] = [await create({ dueDate: '2040-12-28T10:00' }), await create({ dueDate: '2040-12-27' })];
      const { records } = await call({ action: 'update', ids: [timed.id, allDay.id], dueDate: '2041-07-01' });
      expect(records.map(({ dueDate }) => dueDate)).toEqual([world.at('2041-07-01T10:00'), '2041-07-01']);
      expect(records[0].alarms).toMatchObject([{ relativeOffset: 0 }]);
      expect(await refusal({ id: allDay.id, isAllDay: false })).toContain('needs a dueDate with a time');
      expect((await update(timed, { dueDate: '5pm' })).dueDate).toBe(world.at('2041-07-01T17:00'));
      const made = await update(timed, { isAllDay: true });
      expect([made.dueDate, made.alarms]).toEqual(['2041-07-01', undefined]);
    });

    world.testOf('reminderRules', 'a delete of this occurrence skips it and keeps the schedule', async () => {
      const { id } = await create({ dueDate: '2041-01-28T10:00', recurrence: monthly });
      const remove = (input) => call({ action: 'delete', id, ...input });
      expect((await remove({ dryRun: true })).warnings.join()).toContain('Every occurrence');
      const { changeId } = await remove({ span: 'this-occurrence' });
      expect((await read({ id })).dueDate).toBe(world.at('2041-02-28T10:00'));
      await world.server.call('history', { action: 'undo', id: changeId });
      expect((await read({ id })).dueDate).toBe(world.at('2041-01-28T10:00'));
      await remove({ span: 'all-occurrences' });
      expect(await list()).toEqual([]);
    });

    world.testOf('reminderRules', 'an end for a rule keeps its days', async () => {
      const rule = { frequency: 'weekly', interval: 2, daysOfWeek: ['Monday', 'Thursday'] };
      const reminder = await create({ dueDate: '2041-01-07', recurrence: rule });
      const { recurrenceRules } = await update(reminder, { recurrence: { endDate: '2041-03-01' } });
      expect(recurrenceRules).toEqual([{ ...rule, endDate: '2041-03-01' }]);
    });

    test('what was finished today is found by dueWithin, and an empty search says that it left it out', async () => {
      await update(await create({ dueDate: '2041-01-07' }), { completed: true });
      expect(await titles({ completed: true, dueWithin: 'today' })).toEqual(['Rent']);
      expect((await call({ action: 'read', search: 'rent' })).warnings.join()).toContain('showCompleted');
    });

    world.testOf(
      'reminderRules',
      "a planner search's dates bound reminders by due date, later occurrences or completion",
      async () => {
        await create({ title: 'Tax weekly', dueDate: day(2), recurrence: { frequency: 'weekly' } });
        await create({ title: 'Tax later', dueDate: day(90) });
        await create({ title: 'Tax someday' });
        await update(await create({ title: 'Tax done' }), { completed: true });
        const search = (startDate, endDate) =>
          world.server.call('planner', { action: 'search', search: 'tax', startDate, endDate });
        const { records, warnings } = await search(day(5), day(30));
        expect(records).toMatchObject([{ title: 'Tax weekly', dueDate: day(9) }]);
        expect(warnings.join()).toContain('1 open reminder(s) with no due date');
        expect((await search(day(-1), day(1))).records).toMatchObject([{ title: 'Tax done' }]);
      },
    );

    test('shift moves by days on the wall clock, and by hours', async () => {
      const [timed, allDay] = [await create({ dueDate: '2041-03-01T10:00' }), await create({ dueDate: '2041-03-01' })];
      const { records } = await call({ action: 'update', ids: [timed.id, allDay.id], shift: '6w' });
      expect(records.map(({ dueDate }) => dueDate)).toEqual([world.at('2041-04-12T10:00'), '2041-04-12']);
      expect((await update(timed, { shift: '-1h 30m' })).dueDate).toBe(world.at('2041-04-12T08:30'));
      expect(await refusal({ ids: [timed.id, allDay.id], shift: '1h' })).toMatch(/Item 2: .*all-day/);
      expect(await refusal({ id: timed.id, shift: '1 fortnight' })).toContain('is not a length to move by');
      expect(await refusal({ id: timed.id, shift: '1d', dueDate: 'monday' })).toContain('one or the other');
    });

    test('reads dates in the timezone that is given', async () => {
      const made = await create({ dueDate: '2041-03-01T09:00', timezone: 'Asia/Tokyo' });
      expect(made.dueDate).toBe(world.instant('2041-03-01T00:00Z'));
      if (world.can('zones')) expect((await read(made)).timeZone).toBe('Asia/Tokyo');
    });

    world.testOf('reminderRules', 'moving a repeating reminder asks which is meant, and does that', async () => {
      const rent = await create({ dueDate: '2041-01-28', recurrence: monthly });
      const milk = await create({ title: 'Milk', dueDate: '2041-01-28' });
      const both = { ids: [milk.id, rent.id], dueDate: '2041-02-02' };
      expect(await refusal(both)).toMatch(
        /repeats: reminder "Rent" in "MCP Test"\. .*"this-occurrence".*"all-occurrences"/,
      );
      await call({ action: 'update', ...both, span: 'this-occurrence' });
      expect(await dues()).toEqual(['2041-02-02', '2041-02-02']);
      expect(await nextDues(rent, 2)).toEqual(['2041-02-28', '2041-03-28']);
      await update(rent, { dueDate: '2041-04-02', span: 'all-occurrences' });
      expect(await nextDues(rent, 2)).toEqual(['2041-05-02', '2041-06-02']);
    });

    world.testOf(
      'reminderRules',
      'an occurrence that its rule cannot carry becomes a reminder of its own',
      async () => {
        const recurrence = { frequency: 'weekly', interval: 2, occurrenceCount: 3 };
        const bins = await create({ title: 'Bins', dueDate: '2041-01-07T19:00', note: 'Green', recurrence });
        const before = await read(bins);
        const moved = await call({ action: 'update', id: bins.id, shift: '2h', span: 'this-occurrence' });
        expect(moved.warnings.join()).toContain('a reminder of its own');
        expect(moved.records).toMatchObject([
          { dueDate: world.at('2041-01-07T21:00'), notes: 'Green' },
          { id: bins.id, dueDate: world.at('2041-01-21T19:00'), recurrenceRules: [{ occurrenceCount: 2 }] },
        ]);
        expect(moved.records[0].recurrenceRules).toBeUndefined();
        await world.server.call('history', { action: 'undo', id: moved.changeId });
        expect(await list()).toMatchObject([{ dueDate: before.dueDate, recurrenceRules: before.recurrenceRules }]);
      },
    );

    world.testOf('reminderRules', 'a monthly reminder falls on the last day of a shorter month', async () => {
      const made = await create({ dueDate: '2040-01-31', recurrence: monthly });
      expect(await nextDues(made, 3)).toEqual(['2040-02-29', '2040-03-31', '2040-04-30']);
      const moved = await create({ dueDate: '2041-01-15', recurrence: monthly });
      await update(moved, { dueDate: '2041-01-30', span: 'all-occurrences' });
      expect(await nextDues(moved, 2)).toEqual(['2041-02-28', '2041-03-30']);
    });

    world.testOf('reminderRules', 'a reminder is first due on a day that its rule gives', async () => {
      const recurrence = { ...monthly, daysOfWeek: ['last Friday'] };
      const made = await call({
        action: 'create',
        targetList: FIRST,
        title: 'Pay',
        dueDate: '2041-01-02T09:00',
        recurrence,
      });
      expect(made.records[0].dueDate).toBe(world.at('2041-01-25T09:00'));
      expect(made.warnings.join()).toContain('2041-01-25');
    });

    world.testOf('reminderRules', 'with deletes off, a rule cannot lose occurrences', async () => {
      const { id } = await create({ dueDate: '2041-01-07', recurrence: { frequency: 'weekly', occurrenceCount: 5 } });
      const careful = await serve({ env: { ...world.server.env, REMINDERS_ALLOW_DELETE: 'false' } });
      const rule = (occurrenceCount) => ({ recurrence: { frequency: 'weekly', occurrenceCount } });
      for (const change of [rule(1), { clear: ['recurrence'] }, { recurrence: { ...monthly, occurrenceCount: 5 } }])
        expect(await careful.refusal(TOOL, { action: 'update', id, ...change })).toMatch(
          /^forbidden: .*deleting is off/,
        );
      const { changeId } = await careful.call(TOOL, { action: 'update', id, ...rule(6) });
      expect(await careful.refusal('history', { action: 'undo', id: changeId })).toMatch(/^forbidden: /);
      const bins = await create({ dueDate: '2041-01-07', recurrence: { frequency: 'weekly' } });
      const moved = await careful.call(TOOL, { action: 'update', id: bins.id, shift: '2d', span: 'this-occurrence' });
      await careful.call('history', { action: 'undo', id: moved.changeId });
    });

    world.testOf('reminderRules', 'dated reads and the agenda show the coming occurrences', async () => {
      const recurrence = { frequency: 'weekly', occurrenceCount: 4 };
      const { id } = await create({ title: 'Bins', dueDate: '2041-03-02T19:00', recurrence });
      const projected = { id, dueDate: world.at('2041-03-16T19:00'), isProjected: true };
      const thatDay = { startDate: '2041-03-16', endDate: '2041-03-16' };
      expect(await list(thatDay)).toMatchObject([{ ...projected, currentDueDate: world.at('2041-03-02T19:00') }]);
      expect(await list({ ...thatDay, showCompleted: true })).toMatchObject([projected]);
      expect(await list({ startDate: '2041-03-10' })).toMatchObject([projected]);
      expect(await dues({ startDate: '2041-03-01', endDate: '2041-12-31', limit: 3 })).toEqual(
        ['02', '09', '16', '23'].map((date) => world.at(`2041-03-${date}T19:00`)),
      );
      const agenda = await world.server.call('planner', { action: 'agenda', ...thatDay });
      expect(agenda.records.filter(({ kind }) => kind === 'reminder')).toMatchObject([projected]);
    });

    world.testOf(
      'reminderRules',
      'completing one that was missed for days gives the call that catches up',
      async () => {
        const { id } = await create({ dueDate: day(-5), recurrence: { frequency: 'daily' } });
        expect(await list({ dueWithin: 'today' })).toMatchObject([{ dueDate: day(0), isProjected: true }]);
        expect(await dues({ dueWithin: 'overdue' })).toEqual([day(-5)]);
        const [warning] = (await call({ action: 'update', id, completed: true })).warnings;
        expect(warning).toContain('still overdue');
        const caughtUp = await call(JSON.parse(/\{.*\}/.exec(warning)[0]));
        expect(caughtUp.warnings.join()).toContain(`from ${day(-3)} until now, are skipped`);
        expect(await list()).toMatchObject([{ id, dueDate: day(0), recurrenceRules: [{ frequency: 'daily' }] }]);
      },
    );

    test('one date leaves the other side open, and search words match in any order and field', async () => {
      const items = [
        { title: 'Send Acme invoice', dueDate: '2039-01-01', note: 'Ask Dr. Patel' },
        { title: 'Renew passport', dueDate: '2045-01-01' },
      ];
      await call({ action: 'create', targetList: FIRST, items });
      const until = await call({ action: 'read', filterList: FIRST, endDate: '2041-01-01' });
      expect(until).toMatchObject({ total: 1, records: [{ title: 'Send Acme invoice' }] });
      expect(until.window).toEqual({ endDate: '2041-01-01' });
      expect(await titles({ startDate: '2041-01-01' })).toEqual(['Renew passport']);
      for (const search of ['invoice acme', 'Dr Patel', 'patel invoice'])
        expect(await titles({ search })).toEqual(['Send Acme invoice']);
    });

    test('tags leave hashtags in the text alone, unless removeTags names them', async () => {
      const note = 'Use #ff0000 and #include';
      const made = await create({ note, tags: ['home'] });
      const tagged = await call({ action: 'update', id: made.id, tags: ['work'] });
      expect(tagged.warnings.join()).toContain('removeTags');
      expect((await read(made)).notes).toBe(`[#work]\n${note}`);
      await update(made, { clear: ['tags'] });
      expect((await read(made)).notes).toBe(note);
      await update(made, { removeTags: ['include'] });
      expect((await read(made)).notes).toBe('Use #ff0000 and include');
    });

    test('clear reopens and unflags', async () => {
      const made = await create({ completed: true, flagged: world.store !== 'eventkit' });
      const cleared = await update(made, { clear: ['completed', ...(made.isFlagged ? ['flagged'] : [])] });
      expect([cleared.isCompleted, cleared.isFlagged]).toEqual([false, undefined]);
    });

    test('completed: true lists what was finished, newest first, by its date of completion', async () => {
      const items = [
        { title: 'Old', completionDate: `${day(-40)}T09:00`, dueDate: day(-2) },
        { title: 'Monday', completionDate: `${day(-3)}T09:00` },
        { title: 'Tuesday', completionDate: `${day(-2)}T09:00`, dueDate: day(-90) },
        { title: 'Open', dueDate: day(-2) },
      ];
      await call({ action: 'create', targetList: FIRST, items });
      expect(await list({ completed: true, startDate: day(-7), endDate: day(-2) })).toMatchObject([
        { title: 'Tuesday', completionDate: world.at(`${day(-2)}T09:00`) },
        { title: 'Monday' },
      ]);
      expect(await titles({ completed: true, endDate: day(-30) })).toEqual(['Old']);
      expect(await titles({ completed: false })).toEqual(['Open']);
    });

    test('changedSince finds what changed, completions too, and private mode refuses it', async () => {
      const [, done] = [await create({ title: 'Untouched' }), await create({ title: 'Done' })];
      // A store may round its time stamps to the nearest second.
      const since = Math.ceil((Date.now() + 501) / 1_000) * 1_000;
      await new Promise((resolve) => setTimeout(resolve, since + 20 - Date.now()));
      await update(done, { completed: true });
      const input = { action: 'read', filterList: FIRST, changedSince: new Date(since).toISOString() };
      const changed = await call(input);
      expect(changed.records).toMatchObject([{ title: 'Done' }]);
      expect(changed.warnings.join()).toContain('deleted');
      const guarded = await serve({
        env: { ...world.server.env, REMINDERS_LISTS: FIRST, APPLE_EVENTS_APPS: 'reminders' },
        args: ['--private'],
      });
      expect(await guarded.refusal(TOOL, input)).toMatch(/^forbidden: .*private mode/);
    });

    world.testOf('places', 'a place given by its title comes from a reminder that the policy shows', async () => {
      await create({ locationTrigger: HOME, completed: true });
      const locationTrigger = { title: 'home', proximity: 'leave' };
      expect((await create({ locationTrigger })).locationTrigger).toEqual({ ...HOME, proximity: 'leave' });
      const atGym = { action: 'create', title: 'Towel', targetList: FIRST, locationTrigger: { title: 'Gym' } };
      expect(await world.server.refusal(TOOL, atGym)).toMatch(/^not_found: .*"Home"/);
      for (const env of [{ REMINDERS_LISTS: 'MCP Test 2' }, { REMINDERS_ALLOW_NOTES: 'false' }]) {
        const narrow = await serve({ env: { ...world.server.env, ...env } });
        const said = await narrow.refusal(TOOL, { ...atGym, targetList: 'MCP Test 2', locationTrigger });
        expect(said).not.toMatch(/Home|52\.37/);
      }
      await create({ locationTrigger: { ...HOME, latitude: 48.85 } });
      expect(await world.server.refusal(TOOL, { ...atGym, locationTrigger })).toMatch(/^ambiguous: /);
    });
  },
  { zones: ['America/New_York'] },
);
