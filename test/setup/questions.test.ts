/** The questions, answered by keystrokes at a pseudo-terminal. */
import { describe, expect, test } from 'vitest';
import { missing, onPath } from '../support/requires.ts';
import { CTRL_C, converse, DOWN, ENTER, START, UP } from './terminal.ts';
import { filesIn, newUser, SETTINGS } from './user.ts';

describe.skipIf(process.platform !== 'linux' || missing('script', onPath('script')))('at a terminal', () => {
  test('Enter at every question gives the defaults, and no settings.env', async () => {
    const user = newUser();
    const steps = [...START, ['Which lists', ENTER], ['Which calendars', ENTER], ['Write it', ENTER]];
    expect((await converse(user, 'cursor', steps)).status).toBe(0);
    expect(user.read(SETTINGS)).toBeUndefined();
    expect(await (await user.start('cursor')).canWrite()).toBe(true);
  });

  test('answers become the policy, and Enter at every question then keeps it', async () => {
    const user = newUser();
    user.addLists('Home, garden', 'Odd\u202e');
    const { status, raw } = await converse(user, 'cursor', [
      ['Which apps', `${DOWN}${DOWN} ${ENTER}`],
      ['What may it change', DOWN + DOWN + ENTER],
      ['How much may it see', DOWN + ENTER],
      ['Which lists', DOWN + ENTER],
      ['Choose the lists', `${DOWN} ${ENTER}`],
      ['Which calendars', ENTER],
      ['Which folders', ENTER],
      ['Name at least one', `Recipes, Work${ENTER}`],
      ['Write it', ENTER],
    ]);
    expect([status, raw.includes('\u202e')]).toEqual([0, false]);
    for (const line of ['APPS=reminders, calendar, notes', 'PRIVATE=true', 'CALENDARS=*', 'FOLDERS=Recipes, Work'])
      expect(user.read(SETTINGS)).toContain(`_${line}\n`);
    const server = await user.start('cursor');
    expect([await server.lists(), await server.canWrite('Home, garden')]).toEqual([['Home, garden'], false]);

    const before = filesIn(user.home);
    const questions = ['Which lists', 'Choose the lists', 'Which calendars', 'Which folders'];
    const again = await converse(user, 'cursor', [...START, ...questions.map((question) => [question, ENTER])]);
    expect(again.screen).toContain('like this already');
    expect(filesIn(user.home)).toEqual(before);
  });

  test('a policy that no single answer describes is kept', async () => {
    const settings = 'CALENDAR_READ_ONLY=yes\nREMINDERS_LISTS=\nCALENDAR_CALENDARS=Gone\n';
    const user = newUser({ [SETTINGS]: settings });
    const questions = ['Which lists', 'Choose the lists', 'Which calendars', 'Choose the calendars', 'Write it'];
    const { status } = await converse(user, 'codex', [...START, ...questions.map((question) => [question, ENTER])]);
    expect([status, user.read(SETTINGS)]).toEqual([0, settings]);
  });

  test('a denied host is offered another store, and names are typed where they cannot be listed', async () => {
    const user = newUser({ [SETTINGS]: 'APPLE_EVENTS_STORE=eventkit\nAPPLE_EVENTS_HELPER=/missing\n' });
    const { screen } = await converse(user, 'claude-desktop', [
      ...START,
      ['Which lists', DOWN + ENTER],
      ['Which lists in Reminders', `Work${ENTER}`],
      ['Which calendars', ENTER],
      ['How should Claude Desktop reach Calendar', DOWN + DOWN + UP + ENTER],
      ['Your Apple ID', `me@example.com${ENTER}`],
      ['Write it', ENTER],
    ]);
    expect(screen).toMatch(/cannot be listed.*deny Calendar.*add-generic-password/s);
    expect(user.entry('claude-desktop').env).toEqual({ CALENDAR_STORE: 'icloud', ICLOUD_APPLE_ID: 'me@example.com' });
    expect(user.read(SETTINGS)).toMatch(/missing\nREMINDERS_LISTS=Work\n$/);
  });

  test.each([
    ['Ctrl-C', [START[0], ['What may it change', CTRL_C]]],
    ['No', [...START, ['Which lists', ENTER], ['Which calendars', ENTER], ['Write it', 'n']]],
  ])('%s writes nothing', async (_, steps) => {
    const user = newUser();
    expect(await converse(user, 'cursor', steps)).toMatchObject({
      status: 1,
      screen: expect.stringContaining('Nothing was written'),
    });
    expect(filesIn(user.home)).toEqual({});
  });
});
