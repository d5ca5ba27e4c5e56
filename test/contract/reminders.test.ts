import { expect, test } from 'vitest';
import { dayFromToday } from '../support/product.ts';
import { FIRST, onEveryStore, SECOND } from './world.ts';

const TOOL = 'reminders_tasks';

onEveryStore('reminders_lists', (world) => {
  const create = (input) =>
    world.server.one(TOOL, { action: 'create', targetList: FIRST, title: 'Milk', detail: true, ...input });
  const update = ({ id }, input) => world.server.one(TOOL, { action: 'update', id, detail: true, ...input });
  const read = ({ id }) => world.server.one(TOOL, { action: 'read', id });
  const titles = async (input) => (await world.server.all(TOOL, input)).map(({ title }) => title);
  const refusal = (input) => world.server.refusal(TOOL, input);
  const offsets = ({ alarms = [] }) => alarms.map(({ relativeOffset }) => relativeOffset);

  test('creates, reads, changes and deletes a reminder', async () => {
    const created = await world.server.call(TOOL, {
      action: 'create',
      targetList: FIRST,
      title: 'Milk',
      note: 'Oat',
      priority: 1,
    });
    expect(created.provenance).toEqual({ source: 'apple-calendar-reminders', trust: 'untrusted', store: world.store });
    const [milk] = created.records;
    expect(milk).toMatchObject({ title: 'Milk', list: FIRST, notes: 'Oat', priority: 1, isCompleted: false });
    expect(await read(milk)).toMatchObject(milk);

    const updated = await world.server.call(TOOL, { action: 'update', id: milk.id, title: 'Oat milk', priority: 0 });
    expect(updated.changed.toSorted()).toEqual(['priority', 'title']);
    expect(await read(milk)).toMatchObject({ title: 'Oat milk', priority: 0, notes: 'Oat' });

    expect(await world.server.one(TOOL, { action: 'delete', id: milk.id })).toEqual({ id: milk.id });
    for (const action of ['read', 'delete'])
      expect(await refusal({ action, id: milk.id })).toContain(`Reminder with ID '${milk.id}' not found.`);
  });

  test('a date stays a date, and a time carries the local offset', async () => {
    const allDay = await create({ dueDate: '2027-03-10' });
    expect(allDay.dueDate).toBe('2027-03-10');
    expect(allDay.alarms).toBeUndefined();
    const timed = await create({ dueDate: '2027-08-10 09:00:42' });
    expect(timed).toMatchObject({ dueDate: world.at('2027-08-10T09:00'), timeZone: world.zone });
    expect((await create({ dueDate: '2027-08-10T09:00:00.250+0530' })).dueDate).toBe(
      world.instant('2027-08-10T03:30:00Z'),
    );
    expect((await update(allDay, { dueDate: timed.dueDate })).dueDate).toBe(timed.dueDate);
    expect((await update(timed, { dueDate: '2027-03-10', isAllDay: true })).dueDate).toBe('2027-03-10');
  });

  world.testOf('alarms', 'a timed reminder alerts at its due time, and its alarms follow it', async () => {
    const call = await create({ dueDate: '2027-03-10T16:30' });
    expect(offsets(call)).toEqual([0]);
    expect(await update(call, { dueDate: '2027-03-10T16:15' })).toMatchObject({
      dueDate: world.at('2027-03-10T16:15'),
      alarms: call.alarms,
    });
    await update(call, { alarms: [15, { absoluteDate: '2027-03-10T08:00' }] });
    const moved = await update(call, { dueDate: '2027-03-11T16:15' });
    expect(moved.alarms).toMatchObject([{ relativeOffset: -900 }, { absoluteDate: world.at('2027-03-11T08:00') }]);
    expect((await create({ dueDate: '2027-03-11T16:15', alarms: moved.alarms })).alarms).toEqual(moved.alarms);

    const silent = await create({ dueDate: '2027-03-10T16:30', clear: ['alarms'] });
    expect((await update(silent, { dueDate: '2027-03-12T10:00' })).alarms).toBeUndefined();
    const undated = await update(call, { clear: ['dueDate'] });
    expect([undated.dueDate, undated.startDate, undated.alarms]).toEqual([undefined, undefined, undefined]);
    expect(offsets(await update(call, { dueDate: '2027-04-01T09:00' }))).toEqual([0]);
    expect((await update(call, { dueDate: '2027-04-01', isAllDay: true })).alarms).toBeUndefined();
  });

  world.testOf('reminderStart', 'a start date is kept apart from the due date, and never left after it', async () => {
    const essay = await create({ dueDate: '2027-03-10T17:00', startDate: '2027-03-08T09:00' });
    expect(essay).toMatchObject({ dueDate: world.at('2027-03-10T17:00'), startDate: world.at('2027-03-08T09:00') });
    expect((await update(essay, { dueDate: '2027-03-03T17:00' })).startDate).toBe(world.at('2027-03-01T09:00'));
    expect(await refusal({ action: 'update', id: essay.id, startDate: '2027-03-04' })).toMatch(
      /startDate: .* is after the due date/,
    );
    expect((await update(essay, { startDate: '2027-03-02' })).dueDate).toBe(world.at('2027-03-03T17:00'));
    expect((await update(essay, { clear: ['startDate'] })).startDate).toBeUndefined();
  });

  test('completes and reopens', async () => {
    const milk = await create({});
    const done = await update(milk, { completed: true });
    expect(done.isCompleted).toBe(true);
    expect(await titles({})).toEqual([]);
    expect(await titles({ showCompleted: true })).toEqual(['Milk']);
    const again = await world.server.call(TOOL, { action: 'update', id: milk.id, completed: true });
    expect([again.changed, again.records[0].completionDate]).toEqual([[], done.completionDate]);
    expect((await update(milk, { completed: false })).completionDate).toBeUndefined();
  });

  world.testOf(
    'reminderRules',
    'completing a repeating reminder names what was done and what is next, once for a key',
    async () => {
      const bins = await create({ title: 'Bins', dueDate: '2027-03-10T19:00', recurrence: { frequency: 'Weekly' } });
      expect((await world.server.all(TOOL, {}))[0].recurrenceRules).toEqual([{ frequency: 'weekly', interval: 1 }]);
      const complete = { action: 'update', id: bins.id, completed: true, idempotencyKey: bins.id };
      for (const attempt of [1, 2]) {
        expect(await world.server.one(TOOL, complete), `attempt ${attempt}`).toMatchObject({
          id: bins.id,
          completedOccurrence: { dueDate: world.at('2027-03-10T19:00') },
          nextDueDate: world.at('2027-03-17T19:00'),
        });
      }
      const all = await world.server.all(TOOL, { showCompleted: true });
      expect(all.map(({ isCompleted, dueDate }) => [isCompleted, dueDate.slice(0, 10)])).toEqual([
        [false, '2027-03-17'],
        [true, '2027-03-10'],
      ]);
      expect(await refusal({ action: 'update', id: bins.id, clear: ['dueDate'] })).toContain('needs a due date');
      expect((await update(bins, { clear: ['dueDate', 'recurrence'] })).recurrenceRules).toBeUndefined();
      expect((await create({ recurrence: { frequency: 'weekly', daysOfWeek: ['sat'] } })).weekday).toBe('Saturday');
    },
  );

  world.testOf('places', 'keeps a location trigger beside other alarms', async () => {
    const locationTrigger = {
      title: 'Shop, "north"',
      latitude: 52.3731,
      longitude: -4.8922,
      radius: 150,
      proximity: 'leave',
    };
    const milk = await create({ dueDate: '2027-03-10T09:00', locationTrigger });
    await create({ title: 'Other' });
    expect(milk.locationTrigger).toEqual(locationTrigger);
    expect(await titles({ filterLocationBased: true })).toEqual(['Milk']);
    expect((await update(milk, { alarms: [5] })).locationTrigger).toEqual(locationTrigger);
    const cleared = await update(milk, { clearLocationTrigger: true });
    expect([cleared.locationTrigger, offsets(cleared)]).toEqual([undefined, [-300]]);
  });

  test('moves a reminder with every field', async () => {
    const milk = await create({
      note: 'Oat',
      tags: ['shop'],
      dueDate: '2027-03-10T09:00',
      ...world.given('reminderUrl', { url: 'https://example.com/a' }),
      priority: 5,
    });
    const moved = await update(milk, { targetList: SECOND.toLowerCase() });
    const { id, storeId, weekday, list, listId, lastModifiedDate, externalId, ...kept } = milk;
    expect(moved).toMatchObject({
      ...kept,
      list: SECOND,
      ...(!world.can('stableIds') && { creationDate: moved.creationDate }),
    });
    expect([await titles({ filterList: FIRST }), await titles({ filterList: moved.listId })]).toEqual([[], ['Milk']]);
    expect(await refusal({ action: 'read', filterList: 'Nowhere' })).toMatch(
      /^not_found: List 'Nowhere' not found. Choose from: .*"MCP Test 2"/,
    );
  });

  test('filters by due date', async () => {
    const day = (days) => dayFromToday(days, world.zone);
    const earlier = new Date(Date.now() - 60_000).toISOString();
    const items = [
      ['past', day(-9)],
      ['today', day(0)],
      ['tomorrow', day(1)],
      ['late tomorrow', `${day(1)}T23:59`],
      ['later', `${day(9)}T00:00`],
      ['far', day(30)],
      ['undated'],
    ];
    await world.server.call(TOOL, {
      action: 'create',
      targetList: FIRST,
      items: items.map(([title, dueDate]) => ({ title, dueDate })),
    });
    expect(await titles({})).toEqual(items.map(([title]) => title));
    expect(await titles({ dueWithin: 'today' })).toEqual(['today']);
    expect(await titles({ dueWithin: 'tomorrow' })).toEqual(['tomorrow', 'late tomorrow']);
    expect(await titles({ dueWithin: 'no-date' })).toEqual(['undated']);
    const isSaturday = new Date(day(0)).getUTCDay() === 6;
    expect(await titles({ dueWithin: 'this-week' })).toEqual(
      isSaturday ? ['today'] : ['today', 'tomorrow', 'late tomorrow'],
    );
    expect(await titles({ startDate: day(1), endDate: day(1) })).toEqual(['tomorrow', 'late tomorrow']);
    expect(await titles({ startDate: day(2), endDate: `${day(9)}T00:00` })).toEqual([]);
    expect(await titles({ startDate: day(2) })).toEqual(['later', 'far']);
    expect(await titles({ endDate: day(-1) })).toEqual(['past']);
    await create({ title: 'a minute ago', dueDate: earlier });
    expect(await titles({ dueWithin: 'overdue' })).toEqual(['past', 'a minute ago']);
  });

  test('filters by text, priority, tag and rule, and sorts', async () => {
    await create({ title: 'Café run', priority: 3, tags: ['Errand', 'हिन्दी'], dueDate: '2027-05-01' });
    await create({
      title: 'Bank',
      note: 'near the CAFE\u0301 #errand',
      priority: 9,
      dueDate: '2027-04-01',
      ...world.given('reminderRules', { recurrence: { frequency: 'monthly' } }),
    });
    await create({ title: 'apples' });
    expect(await titles({ search: 'cafe' })).toEqual(['Bank', 'Café run']);
    expect(await titles({ filterTags: ['#ERRAND'], sort: 'priority' })).toEqual(['Café run', 'Bank']);
    expect(await titles({ filterTags: ['errand', 'हिन्दी'] })).toEqual(['Café run']);
    expect(await titles({ filterPriority: 'high' })).toEqual(['Café run']);
    expect(await titles({ filterPriority: 'none' })).toEqual(['apples']);
    expect(await titles({ filterRecurring: true })).toEqual(world.can('reminderRules') ? ['Bank'] : []);
    expect(await titles({ filterRecurring: false, sort: 'title', limit: 1 })).toEqual(['apples', 'Bank', 'Café run']);
  });

  world.testOf('reminderUrl', 'tags, text, link and checklist share the notes without harming each other', async () => {
    const task = await create({
      note: 'Ask in  #general',
      tags: ['Work'],
      subtasks: ['One', ' Two '],
      url: 'https://example.com/a',
    });
    const [one, two] = task.subtasks;
    const checklist = `---SUBTASKS---\n[ ] {${one.id}} One\n[ ] {${two.id}} Two\n---END SUBTASKS---`;
    expect(task.notes).toBe(`[#work]\nAsk in  #general\n\n${checklist}\n\nURLs:\n- https://example.com/a`);
    expect(task).toMatchObject({
      tags: ['work', 'general'],
      subtaskProgress: { completed: 0, total: 2, percentage: 0 },
    });
    const edited = await update(task, {
      addTags: ['q1'],
      removeTags: ['work'],
      appendNote: 'Soon',
      url: 'https://example.com/b',
    });
    expect(edited.notes).toBe(`[#q1]\nAsk in  #general\nSoon\n\n${checklist}\n\nURLs:\n- https://example.com/b`);
    expect((await update(task, { note: 'New #general text', clear: ['url'] })).notes).toBe(
      `[#q1]\nNew #general text\n\n${checklist}`,
    );
    expect((await update(task, { clear: ['note', 'tags'] })).notes).toBe(checklist);
    expect((await update(task, { clear: ['subtasks'] })).notes).toBeUndefined();
  });

  test('edits a checklist', async () => {
    const { id: reminderId } = await create({ note: 'Trip' });
    const subtasks = (input) => world.server.one('reminders_subtasks', { reminderId, ...input });
    const pack = await subtasks({ action: 'create', title: 'Pack' });
    const book = await subtasks({ action: 'create', title: 'Book' });
    expect(pack).toEqual({ id: expect.stringMatching(/^[0-9a-f]{8}$/), title: 'Pack', isCompleted: false });
    expect(await subtasks({ action: 'toggle', subtaskId: pack.id })).toEqual({ ...pack, isCompleted: true });
    expect(await subtasks({ action: 'update', subtaskId: pack.id, title: 'Pack bags' })).toEqual({
      ...pack,
      title: 'Pack bags',
      isCompleted: true,
    });
    await subtasks({ action: 'reorder', order: [book.id, pack.id] });
    expect(await subtasks({ action: 'read' })).toEqual({
      parentTitle: 'Milk',
      subtasks: [book, { ...pack, title: 'Pack bags', isCompleted: true }],
    });
    for (const order of [[book.id], [book.id, book.id], [book.id, pack.id, pack.id]]) {
      expect(await world.server.refusal('reminders_subtasks', { action: 'reorder', reminderId, order })).toContain(
        'each subtask id once',
      );
    }
    expect(
      await world.server.refusal('reminders_subtasks', { action: 'toggle', reminderId, subtaskId: 'abc' }),
    ).toContain("Subtask with ID 'abc' not found");
    await subtasks({ action: 'delete', ids: [pack.id, book.id] });
    expect((await read({ id: reminderId })).notes).toBe('Trip');
  });

  test('any text is stored as the text that it is', async () => {
    for (const text of world.hostileTexts) {
      const place = world.given('places', { locationTrigger: { title: text, latitude: 1, longitude: 2 } });
      expect(await read(await create({ title: text, note: text, ...place }))).toMatchObject({
        title: text,
        notes: text,
        ...place,
      });
    }
    expect(await titles({})).toHaveLength(world.hostileTexts.length);
  });
});
