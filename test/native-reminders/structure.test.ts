import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { shortId } from '../support/ids.ts';
import { serve } from '../support/product.ts';
import { plant, skips, TOOL } from './world.ts';

for (const store of ['eventkit', 'scripted']) {
  describe.skipIf(skips[store])(store, () => {
    test.each([true, false])(
      'records and filters cover flags, tags, sections and subtasks (captured schema: %s)',
      async (captured) => {
        const { server, ids, read, titles, reminders, list, osascript } = await plant(store, { captured });
        const subtasks = [
          { id: shortId(ids.tent), title: 'Tent', isCompleted: true, isNative: true },
          { id: shortId(ids.stove), title: 'Stove', isCompleted: false, isNative: true },
        ];
        const marks = { isFlagged: true, tags: ['travel', 'soon'], section: 'Summer', subtasks };
        expect(await read(ids.trip)).toMatchObject({ ...marks, subtaskProgress: { completed: 1, total: 2 } });
        expect((await read(ids.stove)).parentId).toBe(shortId(ids.trip));
        expect(await server.all(TOOL, { search: 'milk' })).toEqual([
          { id: shortId(ids.milk), title: 'Milk', list: 'Reminders', isCompleted: false },
        ]);
        expect(await server.all('reminders_subtasks', { reminderId: ids.trip })).toEqual([
          { parentTitle: 'Trip', subtasks },
        ]);
        expect(await titles({ filterFlagged: true })).toEqual(['Secret', 'Trip']);
        expect(await titles({ filterTags: ['#TRAVEL', 'soon'] })).toEqual(['Trip']);
        expect(await titles({ filterTags: ['removed'] })).toEqual([]);
        expect(await titles({ filterSection: 'summer' })).toEqual(['Trip']);
        await expect(titles({ filterSection: 'Sumer' })).rejects.toThrow(/not_found: .*"Summer"/);
        expect(await titles({ parentId: ids.trip, showCompleted: true })).toEqual(['Stove', 'Tent']);

        reminders.set('ZREMCDBASELIST', list, { ZMEMBERSHIPSOFREMINDERSINSECTIONSASDATA: Buffer.from('{"member') });
        reminders.set('ZREMCDREMINDER', ids.milk, { ZFLAGGED: 1 });
        expect(await titles({ filterFlagged: true })).toEqual(['Milk', 'Secret', 'Trip']);
        expect((await read(ids.trip)).section).toBeUndefined();
        expect(osascript.runs()).toEqual([]);
      },
    );

    slowTest('a hidden parent is not named, and tags are hidden with notes', async () => {
      const settings = () => ({ REMINDERS_LISTS: 'Reminders', REMINDERS_ALLOW_NOTES: '0' });
      const { server, ids, titles } = await plant(store, { settings });
      const shown = [
        await server.all(TOOL, { detail: true }),
        await server.call(TOOL, { action: 'delete', ids: [ids.trip, ids.stray] }),
      ];
      expect(JSON.stringify([shown, await server.all('history', { detail: true })])).not.toMatch(
        new RegExp(`travel|secret|${ids.secret}|${shortId(ids.secret)}`, 'i'),
      );
      expect(await server.refusal(TOOL, { action: 'read', parentId: ids.secret })).toMatch(/^not_found/);
      expect(await titles({ filterFlagged: true })).not.toContain('Secret');
    });

    test('a flag is set, cleared, journalled and undone', async () => {
      const { server, ids, read, undo, isFlagged } = await plant(store);
      for (const [id, flagged] of [
        [ids.milk, true],
        [ids.trip, false],
      ]) {
        const change = await server.call(TOOL, { action: 'update', id, flagged, priority: flagged ? 1 : undefined });
        expect([change.changed.includes('isFlagged'), isFlagged(id), Boolean((await read(id)).isFlagged)]).toEqual([
          true,
          flagged,
          flagged,
        ]);
        const undone = await undo(change);
        expect(isFlagged(id)).toBe(!flagged);
        await undo(undone);
        expect(isFlagged(id)).toBe(flagged);
      }
      const made = await server.one(TOOL, {
        action: 'create',
        title: 'New',
        targetList: 'Diary',
        flagged: true,
        detail: true,
      });
      expect([made.isFlagged, isFlagged(made.storeId)]).toEqual([true, true]);
      const [back] = (await undo(await server.call(TOOL, { action: 'delete', id: made.id }))).records;
      expect([back.isFlagged, isFlagged((await read(back.id)).storeId)]).toEqual([true, true]);
    });

    slowTest('a flag that Reminders ignores is no success', async () => {
      const { server, ids, osascript } = await plant(store);
      osascript.disturb('reminders', { on: 'set reminder.flagged', ignored: true });
      expect(await server.refusal(TOOL, { action: 'update', id: ids.milk, flagged: true })).toMatch(/^not_saved/);
    });

    slowTest('without setup, changing a native tag or subtask is refused with the way to do it', async () => {
      const { server, ids } = await plant(store);
      const [id, reminderId, subtaskId] = [ids.trip, ids.trip, ids.stove];
      for (const [tool, input] of [
        [TOOL, { action: 'update', id, removeTags: ['Travel'] }],
        [TOOL, { action: 'update', id, tags: ['soon'] }],
        [TOOL, { action: 'update', id, clear: ['tags'] }],
        [TOOL, { action: 'update', id, clear: ['subtasks'] }],
        [TOOL, { action: 'create', title: 'Map', targetList: 'Reminders', parentId: id }],
        ['reminders_subtasks', { action: 'toggle', reminderId, subtaskId }],
        ['reminders_subtasks', { action: 'delete', reminderId, subtaskId }],
        ['reminders_subtasks', { action: 'reorder', reminderId, order: [ids.stove, ids.tent] }],
      ])
        expect(await server.refusal(tool, input)).toMatch(
          /^unsupported: (Apple offers no way to |.*setup native-tags)/,
        );
      expect(await server.one(TOOL, { action: 'update', id, tags: ['travel', 'new'] })).toMatchObject({
        tags: ['travel', 'new'],
        notes: '[#new]',
      });
    });

    slowTest('moving a parent names its subtasks beforehand', async () => {
      const { server, ids } = await plant(store);
      const { content } = await server.raw(TOOL, { action: 'update', id: ids.trip, targetList: 'Diary', dryRun: true });
      expect(content.at(-1).text).toMatch(
        store === 'scripted' ? /^unsupported: .*lose its 2 subtasks/ : /Undo cannot restore .*2 subtasks/,
      );
    });

    slowTest('deleting a parent names what cannot come back, and undo loses no subtask', async () => {
      const { server, ids, undo, titles } = await plant(store);
      const input = { action: 'delete', ids: [ids.trip, ids.stove] };
      const said =
        /ordinary reminders: .*2 subtasks \("Tent", "Stove"\).*without the section "Summer".*without its tags/s;
      expect((await server.call(TOOL, { ...input, dryRun: true })).warnings.join('\n')).toMatch(said);
      const change = await server.call(TOOL, input);
      expect(await titles({})).toEqual(['Milk', 'Secret', 'Stray']);
      expect((await undo(change)).warnings.join('\n')).toMatch(said);
      expect(await titles({ showCompleted: true })).toEqual(['Milk', 'Secret', 'Stove', 'Stray', 'Trip', 'Tent']);
    });

    slowTest('undoing a create does not take subtasks that were added since', async () => {
      const { server, ids, reminders, sync } = await plant(store);
      const { changeId, records } = await server.call(TOOL, {
        action: 'create',
        title: 'Party',
        detail: true,
        targetList: 'Reminders',
      });
      sync();
      reminders.nest(ids.milk, records[0].storeId);
      expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(
        /^conflict: .*now has subtasks/,
      );
    });
  });
}

test('the local store filters by flag, and says that it has no sections or parents', async () => {
  const server = await serve();
  const { records } = await server.call(TOOL, {
    action: 'create',
    items: [{ title: 'A', flagged: true }, { title: 'B' }],
  });
  expect(await server.all(TOOL, { filterFlagged: true })).toMatchObject([{ title: 'A' }]);
  for (const filter of [{ filterSection: 'Summer' }, { parentId: records[0].id }])
    expect(await server.refusal(TOOL, { action: 'read', ...filter })).toMatch(/^unsupported/);
});
