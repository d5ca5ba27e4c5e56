import { describe, expect } from 'vitest';
import { FIRST, onEveryStore, SECOND, SPARE } from './world.ts';

describe.each([
  ['reminders_lists', 'reminders_tasks', { title: 'Milk', targetList: SECOND }],
  [
    'calendar_calendars',
    'calendar_events',
    { title: 'Trip', startDate: '2027-03-10', endDate: '2027-03-10', targetCalendar: SECOND },
  ],
])('%s', (tool, itemTool, item) => {
  onEveryStore(tool, (world) => {
    const titles = async () =>
      (await world.server.all(tool, {})).map(({ title }) => title).filter((title) => title.startsWith(FIRST));

    world.testOf('collectionColors', 'creates, renames, recolours and deletes, by name or id', async () => {
      const { server } = world;
      const spare = await server.one(tool, { action: 'create', name: SPARE, color: 'ff9500' });
      expect(spare).toMatchObject({ title: SPARE, color: '#FF9500', allowsContentModifications: true });
      expect(await server.refusal(tool, { action: 'create', name: SPARE })).toContain('already exists');
      expect(await server.one(tool, { action: 'delete', id: spare.id })).toEqual({ id: spare.id, name: SPARE });

      const { id } = await server.one(itemTool, { action: 'create', ...item });
      const renamed = await server.one(tool, { action: 'update', name: SECOND, newName: SPARE, color: '#1BADF8' });
      expect(renamed).toMatchObject({ title: SPARE, color: '#1BADF8' });
      expect(await titles()).toEqual([FIRST, SPARE]);
      const { list, calendar } = await server.one(itemTool, { action: 'read', id });
      expect(list ?? calendar).toBe(SPARE);

      await server.call(tool, { action: 'delete', name: renamed.id });
      expect(await titles()).toEqual([FIRST]);
      expect(await server.refusal(itemTool, { action: 'read', id })).toMatch(/^not_found/);
      expect(await server.refusal(tool, { action: 'delete', name: SPARE })).toContain(`'${SPARE}' not found.`);
    });
  });
});
