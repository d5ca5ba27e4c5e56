/** Walks every registered tool and action, so that a new one is covered without being named here. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { isRequired, shapeOf } from '../../src/core/tools/catalog.ts';
import { everyApp } from '../support/every-app.ts';
import { onMac } from '../support/osascript.ts';
import { confirming, dayFromToday, serve, tempFolder } from '../support/product.ts';
import { can, given, provide, STORES } from '../support/stores.ts';

const MARK = 'zqxmarker';
const day = dayFromToday(1, 'America/New_York');
const WHEN = { startDate: `${day}T09:00`, endDate: `${day}T10:00` };
const TEXTS = { note: `${MARK} #${MARK}`, url: `https://example.com/${MARK}` };

/** Values for the arguments that an action cannot do without. */
const USUAL = {
  ...WHEN,
  title: 'Plain',
  name: 'Plain',
  subtaskId: 'ab',
  order: ['ab'],
  search: 'e',
  text: 'Plain',
  oldText: 'Plain',
  subject: 'Plain',
  body: 'Plain',
  ics: `BEGIN:VEVENT
UID:a
DTSTART:20270310T090000Z
END:VEVENT`,
};

async function plant(store, guest) {
  const open = await serve({ env: await store.open(), args: ['--allow=updates,delete-lists'] });
  const [hidden, visible] = [[], []];
  const write = async (into, tool, input) => {
    const { records, changeId } = await open.call(tool, { action: 'create', ...input });
    into.push(records[0].id, changeId);
    return records[0].id;
  };
  for (const tool of ['reminders_lists', 'calendar_calendars']) {
    for (const name of [`${MARK} list`, `${MARK} gone`]) await provide(store, open, tool, name);
    const { records, changeId } = await provide(store, open, tool, 'Diary');
    hidden.push(records[0].id, ...(changeId ? [changeId] : []));
    if (changeId) await open.call(tool, { action: 'delete', name: `${MARK} gone` });
  }
  const task = { note: TEXTS.note, ...given(store, 'reminderUrl', TEXTS), dueDate: day, subtasks: [MARK] };
  const place = can(store, 'places')
    ? { structuredLocation: { title: MARK, latitude: 1, longitude: 2 } }
    : { location: MARK };
  const event = { ...TEXTS, ...WHEN, ...place, ...(!can(store, 'defaultCalendar') && { targetCalendar: 'Calendar' }) };
  await write(hidden, 'reminders_tasks', { ...task, title: MARK, targetList: 'Diary' });
  await write(hidden, 'reminders_tasks', {
    title: `${MARK} overdue`,
    dueDate: '2020-01-01',
    targetList: `${MARK} list`,
  });
  await write(hidden, 'calendar_events', {
    ...event,
    title: MARK,
    targetCalendar: 'Diary',
    recurrence: { frequency: 'daily', occurrenceCount: 3 },
  });
  const moved = await write(hidden, 'reminders_tasks', { title: `${MARK} moved` });
  await write(hidden, 'reminders_tasks', { action: 'update', id: moved, targetList: 'Diary' });
  const shown = await write(visible, 'reminders_tasks', { ...task, title: 'Plain', idempotencyKey: 'used' });
  await write(visible, 'reminders_tasks', { action: 'update', id: shown, appendNote: MARK });
  await write(visible, 'calendar_events', { ...event, title: 'Plain' });
  const meeting = await write(visible, 'calendar_events', { ...event, title: 'Meeting' });
  await store.addAttendee(open.env, meeting, `${guest}@example.com`);
  await write(visible, 'calendar_events', { action: 'update', id: meeting, location: `${MARK} room` });
  store.addStructure?.(open.env, { id: shown, hiddenParent: hidden.at(-2), text: MARK });
  const replay = { action: 'create', ...task, title: 'Plain', idempotencyKey: 'used' };
  return { env: open.env, hidden: [...new Set(hidden), 'Diary'], visible: [...new Set(visible)], replay };
}

/** Every action, with its required arguments and the names of those that can point at something. */
const ACTIONS = TOOLS.flatMap((tool) =>
  Object.entries(tool.actions).map(([name, action]) => {
    const takes = Object.keys(shapeOf(action));
    const base = {
      action: name,
      ...Object.fromEntries(
        takes.filter((each) => isRequired(action, each) || each === 'endDate').map((each) => [each, USUAL[each]]),
      ),
    };
    const pointers = takes.filter((each) =>
      /^(id|ids|name|calendars|account|folder|mailbox|group)$|Id$|^(filter|target)(List|Calendar|Account|Mailbox)$/.test(
        each,
      ),
    );
    const unfilled = Object.keys(base).filter((each) => base[each] === undefined && !pointers.includes(each));
    if (unfilled.length > 0) throw new Error(`USUAL needs a value for ${tool.name} ${name}: ${unfilled}`);
    return { tool, name, action, takes, base, pointers };
  }),
);

/** Each action of the tools that are on, plain or with `value` in each argument that can point at something. */
function* probes(tools, isRead, value) {
  for (const { tool, name, action, takes, base, pointers } of ACTIONS) {
    if (
      (action.effect === 'read') !== isRead ||
      !tools.some((each) => [tool.name, tool.readTool?.name].includes(each.name))
    )
      continue;
    const edit = name === 'update' && takes.includes('title') ? { title: 'Plain too' } : {};
    const inputs = value
      ? pointers.map((pointer) => ({ ...base, ...edit, [pointer]: value }))
      : [base, { ...base, search: MARK.slice(0, 5) }, { ...base, showCompleted: true }];
    for (const input of inputs.filter((each) =>
      Object.keys(each).every((key) => key === 'action' || takes.includes(key)),
    )) {
      // With `detail` a write shows all that it would without, so only reads are tried both ways.
      const extras = isRead ? [{}, { detail: true }] : [{ detail: true }, { detail: true, dryRun: true }];
      for (const extra of extras.filter((each) => Object.keys(each).every((key) => takes.includes(key))))
        yield [tool.name, { ...input, ...extra }];
    }
  }
}

/** An id of the same form that names nothing. Ids of one form share it, and so its answers. */
function unknownLike(id) {
  if (/^[a-z]{10}$/.test(id)) return id.slice(0, 1).padEnd(10, 'z');
  return id.length > 10 ? id.replace(/[0-9a-f]/gi, '9') : `${id}0`;
}

/** Puts a recorder between the server and its helper. */
function tapped(env) {
  const replies = join(tempFolder(), 'replies');
  if (!env.APPLE_EVENTS_HELPER) return { env, replies };
  writeFileSync(`${replies}.sh`, `#!/bin/sh\n'${env.APPLE_EVENTS_HELPER}' "$@" | tee -a '${replies}'\n`, {
    mode: 0o755,
  });
  return { env: { ...env, APPLE_EVENTS_HELPER: `${replies}.sh` }, replies };
}

const ALLOWLISTS = { REMINDERS_LISTS: 'Reminders', CALENDAR_CALENDARS: 'Calendar', LOG_LEVEL: 'trace' };
const MODES = [
  [
    'private mode',
    {
      APPLE_EVENTS_PRIVATE: '1',
      REMINDERS_ALLOW_DELETE: '1',
      CALENDAR_ALLOW_DELETE: '1',
    },
    MARK,
  ],
  // Outside private mode attendees are shown, and found by a search.
  ['allowlists with details off', { REMINDERS_ALLOW_NOTES: '0', CALENDAR_ALLOW_DETAILS: '0' }, 'guest'],
];

for (const store of STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    test.each(MODES)('nothing hidden comes back under %s', { timeout: 400_000 }, async (_, settings, guest) => {
      const marker = new RegExp(MARK, 'i');
      const planted = await plant(store, guest);
      // The other apps do not depend on the store, so they are walked beside one only.
      const others =
        store.name === 'local' && !onMac
          ? everyApp(MARK)
          : { env: { APPLE_EVENTS_APPS: 'reminders,calendar' }, hidden: [], visible: {} };
      planted.hidden.push(...others.hidden);
      planted.visible.push(...Object.values(others.visible));
      const { env, replies } = tapped({ ...planted.env, ...others.env, ...ALLOWLISTS, ...settings });
      const seen = [];
      const server = await serve({
        env,
        args: ['--require-write-confirmation'],
        onForm: ({ message }) => seen.push(message) && confirming(),
      });
      // An app that is off refuses before any store is opened, so its tools are walked beside one store only.
      const tools = store.name === 'local' ? TOOLS : server.tools;
      const answer = async (tool, input) => {
        const { content, structuredContent } = await server.raw(tool, input);
        seen.push(JSON.stringify([content, structuredContent]));
        if (input.search === MARK.slice(0, 5))
          expect(structuredContent?.total ?? 0, `${tool} ${input.action} matched hidden text`).toBe(0);
        return structuredContent ? JSON.stringify({ ...structuredContent, now: undefined }) : content[0].text;
      };
      await answer('reminders_tasks', planted.replay);
      for (const isRead of [true, false]) {
        const answersFor = new Map();
        for (const id of planted.hidden) {
          const unknown = unknownLike(id);
          if (!answersFor.has(unknown)) {
            answersFor.set(unknown, []);
            for (const probe of probes(tools, isRead, unknown)) answersFor.get(unknown).push(await answer(...probe));
          }
          for (const [index, [tool, input]] of [...probes(tools, isRead, id)].entries()) {
            const asUnknown = answersFor.get(unknown)[index].replaceAll(unknown, id);
            expect(await answer(tool, input), `${tool} ${JSON.stringify(input)}`).toBe(asUnknown);
          }
        }
        for (const id of [undefined, ...planted.visible])
          for (const probe of probes(tools, isRead, id)) await answer(...probe);
        if (isRead && existsSync(replies)) expect(readFileSync(replies, 'utf8')).not.toMatch(marker);
      }
      for (const { id } of await server.all('history', {})) await answer('history', { action: 'undo', id });
      seen.push(JSON.stringify(await server.all('history', { detail: true })));
      for (const { uri } of server.client.getServerCapabilities().resources
        ? (await server.client.listResources()).resources
        : []) {
        seen.push(JSON.stringify(await server.client.readResource({ uri })));
      }

      expect(seen.filter((text) => marker.test(text))).toEqual([]);
      expect(seen.filter((text) => text.includes('internal:'))).toEqual([]);
      expect(seen.filter((text) => text.includes('Meeting')).length).toBeGreaterThan(0);
      expect(server.stderr()).toContain('"tool":"history"');
      expect(server.stderr()).not.toMatch(/zqxmarker|Plain|Meeting/i);
    });
  });
}
