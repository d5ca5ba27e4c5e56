import { day, expectItems, type Scenario } from './scenario.ts';

export const REMINDER_SCENARIOS: Scenario[] = [
  {
    name: 'create, edit and delete, each undone',
    async run(list) {
      const first = { title: 'Milk 🛒 周末', notes: 'One "line"\nand another', priority: 1 };
      const milk = await list.create({ title: first.title, note: first.notes, priority: 1 });
      await expectItems(list, 'the create', [first]);
      await list.update(milk, { title: 'Oat milk', priority: 9 });
      await expectItems(list, 'the edit', [{ ...first, title: 'Oat milk', priority: 9 }]);
      await list.delete(milk);
      await expectItems(list, 'the delete', []);
      await list.undo();
      await list.undo();
      await expectItems(list, 'undoing the delete and the edit', [first]);
      await list.undo();
      await expectItems(list, 'undoing the create', []);
    },
  },
  {
    name: 'several are created in one call',
    async run(list) {
      const items = [0, 1, 2].map((offset) => ({ title: `Step ${offset}`, dueDate: day(offset) }));
      await list.create({ items });
      await expectItems(list, 'the create', items);
    },
  },
  {
    name: 'a due day stays a day, and can gain a time',
    async run(list) {
      const rent = await list.create({ title: 'Rent', dueDate: day(0) });
      await expectItems(list, 'the create', [{ dueDate: day(0) }]);
      await list.update(rent, { dueDate: day(1, '23:30') });
      await expectItems(list, 'adding a time', [{ dueDate: day(1, '23:30') }]);
    },
  },
  {
    name: 'complete and reopen',
    async run(list) {
      const call = await list.create({ title: 'Call' });
      await list.update(call, { completed: true });
      await expectItems(list, 'completing', [{ isCompleted: true }]);
      await list.update(call, { completed: false });
      await expectItems(list, 'reopening', [{ isCompleted: false }]);
    },
  },
  {
    name: 'a move to another list, undone',
    async run(list) {
      const kept = { title: 'Rent', notes: 'By transfer', dueDate: day(0) };
      const rent = await list.create({ title: kept.title, note: kept.notes, dueDate: kept.dueDate });
      await list.update(rent, { targetList: list.other });
      await expectItems(list, 'the move', [{ ...kept, list: list.other }]);
      await list.undo();
      await expectItems(list, 'the undo', [{ ...kept, list: rent.list }]);
    },
  },
  {
    name: 'a subtask is deleted with its parent, and both come back',
    nests: true,
    async run(list) {
      const [trip, tent] = [
        { title: 'Trip', dueDate: day(0), tags: ['selftest1'] },
        { title: 'Tent', dueDate: day(1) },
      ];
      const parent = await list.create(trip);
      await list.create({ ...tent, parentId: parent.id });
      await expectItems(list, 'the creates', [trip, { ...tent, parentId: parent.id }]);
      await list.delete(parent);
      await expectItems(list, 'the delete', []);
      await list.undo();
      await expectItems(list, 'the undo', [trip, tent]);
    },
  },
  {
    name: 'alarms follow the due time',
    needs: ['alarms'],
    async run(list) {
      const call = await list.create({ title: 'Call', dueDate: day(0, '16:30'), alarms: [15] });
      await list.update(call, { dueDate: day(2, '09:00') });
      await expectItems(list, 'the move', [{ dueDate: day(2, '09:00'), alarms: [-900] }]);
    },
  },
  {
    name: 'a due time moves to another time zone',
    needs: ['zones'],
    async run(list) {
      const call = await list.create({ title: 'Call', dueDate: day(0, '09:00'), timezone: 'Asia/Tokyo' });
      await list.update(call, { dueDate: call.dueDate, timezone: 'Europe/Lisbon' });
      await expectItems(list, 'the change', [
        { dueDate: String(call.dueDate).slice(0, 16), timeZone: 'Europe/Lisbon' },
      ]);
    },
  },
  {
    name: 'completing a repeating one leaves the next, and can be undone',
    needs: ['reminderRules'],
    async run(list) {
      const recurrence = { frequency: 'weekly', endDate: day(14) };
      const open = { isCompleted: false, recurrenceRules: [{ ...recurrence, interval: 1 }] };
      await list.update(await list.create({ title: 'Bins', dueDate: day(0), recurrence }), { completed: true });
      await expectItems(list, 'completing', [
        { ...open, dueDate: day(7) },
        { isCompleted: true, dueDate: day(0) },
      ]);
      await list.undo();
      await expectItems(list, 'the undo', [{ ...open, dueDate: day(0) }]);
    },
  },
];
