import { mkdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { editStandin } from '../support/helper.ts';
import { protectedFolder } from '../support/reminders-store.mjs';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { plant, skips, TOOL } from './world.ts';

describe.skipIf(skips.eventkit || cannotDenyDiskAccess())('EventKit without Full Disk Access', () => {
  const denied = () => plant('eventkit', { settings: ({ library }) => withoutDiskAccess(library) });

  test('plain calls work with no script and no warning, and a filter that needs the database is an error', async () => {
    const { server, ids, osascript } = await denied();
    expect(await server.call(TOOL, { action: 'read' })).toEqual(
      expect.not.objectContaining({ warnings: expect.anything() }),
    );
    await server.call(TOOL, { action: 'update', id: ids.milk, title: 'Oat milk' });
    expect(osascript.runs()).toEqual([]);
    for (const filter of [
      { filterFlagged: true },
      { filterSection: 'Summer' },
      { parentId: ids.trip },
      { filterTags: ['travel'] },
    ])
      expect(await server.refusal(TOOL, { action: 'read', ...filter })).toMatch(
        /^disk_access_denied: .*Full Disk Access/,
      );
    expect(await server.call(TOOL, { action: 'read', filterTags: ['soon'] })).toMatchObject({
      records: [{ title: 'Trip' }],
      warnings: [expect.stringMatching(/^Only tags kept in notes/)],
    });
    const move = { action: 'update', id: ids.trip, targetList: 'Diary', dryRun: true };
    expect((await server.call(TOOL, move)).warnings.join()).toMatch(/subtasks/i);
  });

  test('a delete names the subtasks that went with it, and undo brings each back once', async () => {
    const { server, ids, undo, titles } = await denied();
    const all = async () => (await titles({ showCompleted: true })).sort();
    const before = await all();
    const plain = await server.call(TOOL, { action: 'delete', id: ids.milk });
    expect(plain.warnings).toBeUndefined();
    await undo(plain);

    const both = await server.call(TOOL, { action: 'delete', items: [{ id: ids.trip }, { id: ids.stove }] });
    expect(both.warnings).toEqual([expect.stringMatching(/"Trip".*2 subtasks \("Stove", "Tent"\)/)]);
    expect(await all()).toEqual(['Milk', 'Secret', 'Stray']);
    await undo(both);
    expect(await all()).toEqual(before);

    const created = await server.call(TOOL, { action: 'create', title: 'Party', targetList: 'Diary' });
    editStandin(server.env.EVENTKIT_STANDIN_DATA, ({ reminders }) => {
      const { id, calendar } = reminders.at(-1);
      reminders.push({ id: 'cake', calendar, title: 'Cake', parent: id });
    });
    const undone = await undo(created);
    expect(undone.warnings.join()).toContain('"Cake"');
    await undo(undone);
    expect(await all()).toEqual([...before, 'Cake', 'Party'].sort());
  });

  test('a flag is still written, read back and undone', async () => {
    const { server, ids, undo, isFlagged } = await denied();
    for (const [id, flagged] of [
      [ids.milk, true],
      [ids.trip, false],
    ]) {
      const change = await server.call(TOOL, { action: 'update', id, flagged });
      expect([change.changed, isFlagged(id)]).toEqual([['isFlagged'], flagged]);
      const undone = await undo(change);
      expect(isFlagged(id)).toBe(!flagged);
      await undo(undone);
      expect(isFlagged(id)).toBe(flagged);
    }
  });

  test('without Automation, a flagged create says what was saved, and can be undone', async () => {
    const { server, osascript, undo, titles } = await denied();
    osascript.deny('reminders');
    const text = await server.refusal(TOOL, { action: 'create', title: 'New', targetList: 'Diary', flagged: true });
    expect(text).toMatch(/^not_saved: .*Saved: title.*Not saved: isFlagged\..*Automation/);
    await undo({ changeId: /change (\S+) in history/.exec(text)[1] });
    expect(await titles({ search: 'New' })).toEqual([]);
  });
});

describe.skipIf(skips.eventkit)('EventKit with a database that falls short', () => {
  test('an unknown layout costs only the structure, and says so', async () => {
    const { server, reminders } = await plant('eventkit', { captured: false });
    reminders.database.exec('ALTER TABLE ZREMCDREMINDER DROP COLUMN ZFLAGGED');
    expect(await server.call(TOOL, { action: 'read' })).toMatchObject({
      total: 5,
      warnings: [expect.stringContaining('ZFLAGGED')],
    });
    expect(await server.refusal(TOOL, { action: 'read', filterFlagged: true })).toMatch(/^unknown_schema/);
  });

  test('with no sign of Full Disk Access, only a call that asks for its fields looks into it', async () => {
    const { server, library, ids, read, titles } = await plant('eventkit');
    rmSync(protectedFolder(library), { recursive: true });
    // This folder can be readable without Full Disk Access.
    mkdirSync(`${library}/Application Support/com.apple.TCC`, { recursive: true });
    await server.call(TOOL, { action: 'update', id: ids.milk, title: 'Oat milk' });
    expect((await server.all(TOOL, {})).filter(({ isFlagged }) => isFlagged)).toEqual([]);
    expect((await read(ids.trip)).section).toBeUndefined();
    expect((await titles({ filterFlagged: true })).sort()).toEqual(['Secret', 'Trip']);
    expect((await read(ids.trip)).section).toBe('Summer');
  });

  test('a flag that scripting cannot reach names a group as the likely cause', async () => {
    const { server, reminders, list, ids } = await plant('eventkit');
    reminders.set('ZREMCDBASELIST', list, { ZPARENTLIST: 99 });
    expect(await server.refusal(TOOL, { action: 'update', id: ids.milk, flagged: true })).toMatch(
      /^unsupported: .*inside a group/,
    );
  });

  test('a filter says how many reminders it could not judge', async () => {
    const { server, reminders, ids } = await plant('eventkit');
    reminders.remove(ids.milk);
    expect((await server.call(TOOL, { action: 'read', filterFlagged: true })).warnings).toEqual([
      expect.stringMatching(/^1 reminder/),
    ]);
  });
});
