/** What people ask of a repeating reminder, through MCP. */
import { describe, expect, test } from 'vitest';
import { FIRST, onEveryStore } from '../contract/world.ts';
import { slowTest } from '../support/extent.ts';
import { serve } from '../support/product.ts';

const TOOL = 'reminders_tasks';
const on = (date) => `2041-${date}`;

onEveryStore(
  'reminders_lists',
  (world) => {
    const create = (dueDate, recurrence, title = 'Rent') =>
      world.server.one(TOOL, { action: 'create', targetList: FIRST, title, dueDate, recurrence });
    const update = (input) => world.server.call(TOOL, { action: 'update', ...input });
    const undo = ({ changeId }) => world.server.call('history', { action: 'undo', id: changeId });
    const stored = async () =>
      (await world.server.all(TOOL, { filterList: FIRST, showCompleted: true }))
        .map(({ dueDate, isCompleted }) => `${dueDate.slice(5, 16)} ${isCompleted}`)
        .sort();
    const coming = async () =>
      (await world.server.all(TOOL, { filterList: FIRST, startDate: on('01-01'), endDate: on('05-31') }))
        .map(({ dueDate }) => dueDate.slice(5, 13))
        .sort()
        .join(' ');
    const monthly = { frequency: 'monthly' };

    describe.runIf(world.can('reminderRules'))('a repeating reminder', () => {
      test('completed: false takes the last completion back, or says that there is none', async () => {
        const { id } = await create(on('01-31T09:00'), { ...monthly, occurrenceCount: 4 });
        const none = await update({ id, completed: false });
        expect([none.changeId, none.warnings[0]]).toEqual([
          undefined,
          expect.stringContaining('no completion to take back'),
        ]);
        await update({ id, completed: true });
        await update({ id, completed: true });
        const ticked = await stored();
        expect((await update({ id, completed: false, priority: 1 })).warnings.join()).toContain('in a call of its own');
        const change = await update({ id, completed: false });
        expect(change.records).toMatchObject([{ id, isCompleted: false, recurrenceRules: [{ occurrenceCount: 3 }] }]);
        expect(await stored()).toEqual(['01-31T09:00 true', '02-28T09:00 false']);
        await undo(change);
        expect(await stored()).toEqual(ticked);
      });

      test('of two with one title, each takes back its own completion', async () => {
        const daily = { frequency: 'daily' };
        const ids = [(await create(on('01-10T08:00'), daily)).id, (await create(on('01-10T20:00'), daily)).id];
        await update({ ids, completed: true });
        await update({ id: ids[0], completed: false });
        expect(await stored()).toEqual(['01-10T08:00 false', '01-10T20:00 true', '01-11T20:00 false']);
      });

      test('occurrenceDate names the one now due, so that a repeated completion uses up no other', async () => {
        const { id } = await create(on('01-10T09:00'), monthly);
        const tick = { action: 'update', id, occurrenceDate: on('01-10'), completed: true };
        await world.server.call(TOOL, tick);
        expect(await world.server.refusal(TOOL, tick)).toMatch(/^not_found: .*next due/);
        await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: on('02-10') });
        expect(await coming()).toBe('03-10T09 04-10T09 05-10T09');
      });

      test('a new day for the schedule moves only that one of its days', async () => {
        const { id } = await create(on('04-01T09:00'), { ...monthly, daysOfMonth: [1, 15] });
        await update({ id, span: 'all-occurrences', dueDate: on('04-03') });
        expect(await coming()).toBe('04-03T09 04-15T09 05-03T09 05-15T09');
        expect(
          await world.server.refusal(TOOL, { action: 'update', id, span: 'all-occurrences', dueDate: on('04-15') }),
        ).toMatch(/^ambiguous: .*shift: "12d"/);
      });

      test('a completion that passed over missed dates is taken back', async () => {
        const { id } = await create(on('04-01T09:00'), monthly);
        const copy = await create(on('01-01T09:00'));
        await update({ id: copy.id, completionDate: on('02-10') });
        expect((await update({ id, completed: false })).changeId).toBeUndefined();
        await update({ id: copy.id, completionDate: on('03-10') });
        await update({ id, completed: false });
        expect(await stored()).toEqual(['01-01T09:00 false']);
      });

      test.runIf(world.store !== 'eventkit')('skipped dates follow a new rule', async () => {
        const { id } = await create(on('04-01T09:00'), { ...monthly, daysOfMonth: [1, 15] });
        await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: on('04-15') });
        await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: on('05-01') });
        await update({ id, recurrence: { daysOfMonth: [1, 20] } });
        expect(await coming()).toBe('04-01T09 05-20T09');
        await update({ id, recurrence: { daysOfMonth: [20] } });
        expect(await coming()).toBe('05-20T09');
      });

      test.runIf(world.store !== 'eventkit')('one call skips the occurrence now due and later ones', async () => {
        const { id } = await create(on('01-10T09:00'), { ...monthly, occurrenceCount: 5 });
        const items = ['01-10', '02-10', '04-10'].map((day) => ({ id, occurrenceDate: on(day) }));
        const skipped = await world.server.call(TOOL, { action: 'delete', items });
        expect(await coming()).toBe('03-10T09 05-10T09');
        await undo(skipped);
        expect(await coming()).toBe('01-10T09 02-10T09 03-10T09 04-10T09 05-10T09');
      });

      slowTest('an occurrence that is set apart keeps the notes that the settings hide, and shows none', async () => {
        const rent = { title: 'Rent', dueDate: on('01-10T09:00'), recurrence: monthly, note: 'Account zqx' };
        const { id } = await world.server.one(TOOL, { action: 'create', targetList: FIRST, ...rent });
        const guarded = await serve({ env: { ...world.server.env, REMINDERS_ALLOW_NOTES: 'false' } });
        const moves = [
          { span: 'this-occurrence' },
          ...(world.store === 'eventkit' ? [] : [{ occurrenceDate: on('04-10') }]),
        ];
        for (const move of moves)
          for (const dryRun of [true, false]) {
            const reply = await guarded.call(TOOL, {
              action: 'update',
              id,
              shift: '1h',
              detail: true,
              dryRun,
              ...move,
            });
            expect(JSON.stringify(reply)).not.toContain('zqx');
          }
        const all = await world.server.all(TOOL, { filterList: FIRST });
        expect(all.map(({ notes }) => notes)).toEqual(Array(moves.length + 1).fill(rent.note));
      });

      test('a later occurrence is skipped or moved, or the error says what can be done', async () => {
        const { id } = await create(on('01-10T09:00'), monthly);
        const skip = { action: 'delete', id, occurrenceDate: on('02-10') };
        if (world.store === 'eventkit') {
          expect(await world.server.refusal(TOOL, skip)).toMatch(
            /^unsupported: .*"this-occurrence".*reminder of its own/,
          );
          return;
        }
        const skipped = await world.server.call(TOOL, skip);
        const moved = await update({ id, occurrenceDate: on('04-10'), dueDate: on('04-12') });
        expect(await coming()).toBe('01-10T09 03-10T09 04-12T09 05-10T09');
        const rescheduled = await update({ id, span: 'all-occurrences', dueDate: on('01-11T10:00') });
        expect(await coming()).toBe('01-11T10 03-11T10 04-12T09 05-11T10');
        expect((await update({ id, completed: true })).records[0].nextDueDate).toContain('03-11');
        const reopened = await update({ id, completed: false });
        expect(reopened.records[0].dueDate).toContain('01-11');
        for (const change of [rescheduled, moved, skipped]) await undo(change);
        expect(await coming()).toBe('01-10T09 02-10T09 03-10T09 04-10T09 05-10T09');
      });
    });
  },
  { zones: ['America/New_York'] },
);
