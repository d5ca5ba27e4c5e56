import fc from 'fast-check';
import ICAL from 'ical.js';
import { expect, it } from 'vitest';
import { addDays } from '../../src/core/time/moment.ts';
import { parse, serialize } from '../../src/ical/format/document.ts';
import { at, between, NEW_YORK, open, ownStore, vdir, withoutStamp } from './support.ts';

const runs = (numRuns) => ({ seed: Number(process.env.SEED ?? 2027), numRuns });
const HOUR = 3_600_000;
const RANGE = between('2026-12-01', '2030-01-01');

const awkward = fc.constantFrom(
  '"',
  '\\',
  '\\n',
  '\r',
  '\n',
  '\r\n',
  '\r\nEND:VEVENT\r\n',
  ';',
  ':',
  ',',
  '^',
  '^n',
  ' ',
  '\t',
  '\0',
  '\u2028',
  '\ud83d',
  '🛒',
  'é'.repeat(40),
);
const text = fc
  .array(fc.oneof(awkward, fc.string({ unit: 'grapheme', minLength: 1 })), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join(''));
const day = fc.nat(400).map((count) => addDays('2027-01-01', count));
const instant = fc.nat(400 * 96).map((count) => at('2027-01-01') + (count * HOUR) / 4);
const zone = fc.constantFrom(NEW_YORK, 'Europe/Amsterdam', 'Asia/Kolkata', 'Australia/Lord_Howe', 'UTC');
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const degrees = fc.integer({ min: -9e6, max: 9e6 }).map((value) => value / 1e5);
const place = some({ title: text, latitude: degrees, longitude: degrees }, { radius: fc.nat(500) });
const alarm = merged(
  fc.oneof(
    some({ offset: fc.integer({ min: -1e6, max: 1e4 }) }),
    some({ at: instant }),
    some({ trigger: merged(place, some({ proximity: fc.constantFrom('enter', 'leave') })) }),
  ),
  some({}, { type: fc.constantFrom('audio', 'email') }),
);
const rule = merged(
  some({ interval: fc.integer({ min: 1, max: 3 }) }),
  fc.constantFrom(
    { frequency: 'daily' },
    { frequency: 'weekly' },
    { frequency: 'weekly', weekdays: [{ day: 1 }, { day: 4 }] },
    { frequency: 'monthly', weekdays: [{ day: 3, week: -1 }] },
    { frequency: 'monthly', monthDays: [15] },
    { frequency: 'yearly', months: [3] },
  ),
  fc.oneof(some({ count: fc.integer({ min: 1, max: 8 }) }), some({ until: day.map((date) => addDays(date, 30)) })),
);
const rules = rule.map((one) => [one]);
const common = some(
  { title: text },
  { notes: text, url: text, location: text, alarms: fc.array(alarm, { minLength: 1, maxLength: 3 }) },
);
const times = fc.oneof(
  fc.tuple(day, fc.nat(2)).map(([start, days]) => ({ start, end: addDays(start, days) })),
  fc
    .tuple(instant, fc.nat(30), zone)
    .map(([start, hours, timeZone]) => ({ start, end: start + hours * HOUR, timeZone })),
);
const eventFields = merged(
  common,
  times,
  some({ availability: fc.constantFrom('busy', 'free', 'tentative', 'unavailable') }, { rules }),
  fc.oneof(
    fc.constant({}),
    place.map((value) => ({ place: value, location: value.title })),
  ),
);
const reminderFields = merged(
  common,
  some({ priority: fc.nat(9) }, { isFlagged: fc.constant(true) }),
  fc.oneof(fc.constant({ isCompleted: false }), some({ isCompleted: fc.constant(true), completedAt: instant })),
  fc.oneof(
    fc.constant({}),
    some({ due: day }, { start: day, rules }),
    some({ due: instant, timeZone: zone }, { start: instant, rules }),
  ),
);

function fieldsOf({ id, externalId, createdAt, modifiedAt, occurrence, collectionId, ...fields }) {
  return fields;
}

it.each([
  ['events', 'default-calendar', eventFields],
  ['reminders', 'default-list', reminderFields],
])('%s read back as written, in files that another parser accepts', async (kind, collectionId, arbitrary) => {
  const opened = ownStore();
  const property = fc.asyncProperty(arbitrary, async (fields) => {
    const made = await opened[kind].create({ ...fields, collectionId });
    expect(fieldsOf(made)).toEqual(fields);
    const file = opened.read(`${collectionId}/${made.id}.ics`);
    expect(file.split('\r\n').filter((line) => Buffer.byteLength(line) > 75 || /[\r\n]/.test(line))).toEqual([]);
    const items = new ICAL.Component(ICAL.parse(file)).getAllSubcomponents().filter(({ name }) => name !== 'vtimezone');
    expect(items).toHaveLength(1);
    if (!/\p{Cc}|\p{Cs}/u.test(fields.title)) expect(items[0].getFirstPropertyValue('summary')).toBe(fields.title);
  });
  await fc.assert(property, runs(150));
});

it('an edit leaves every other byte, however the file was laid out', async () => {
  const { reminders, write, read } = vdir();
  const piece = fc.stringMatching(/^[a-z;="^\\,: ]{0,90}$/);
  const lineEnd = fc.constantFrom('\r\n', '\n', '\r', '\r\n\r\n');
  const line = fc.tuple(
    fc.constantFrom('X-A:', 'x-b;p="q:r":', 'COMMENT:'),
    fc.array(piece, { maxLength: 3 }),
    lineEnd,
  );
  const lines = fc
    .array(line.map(([name, parts, end]) => name + parts.join(`${end}\t`) + end))
    .map((all) => all.join(''));
  const property = fc.asyncProperty(lines, lines, lines, async (header, first, second) => {
    const file = (title) =>
      `BEGIN:VCALENDAR\n${header}BEGIN:VTODO\nUID:t\n${first}SUMMARY:${title}\n${second}END:VTODO\nEND:VCALENDAR`;
    expect(serialize(parse(file('old')))).toBe(file('old'));
    write('a/t.ics', file('old'));
    await reminders.update('t', { title: 'new' });
    expect(read('a/t.ics').replace(/DTSTAMP:\w+\nLAST-MODIFIED:\w+\nSEQUENCE:1\n/, '')).toBe(file('new'));
  });
  await fc.assert(property, runs(100));
});

const step = some({
  action: fc.constantFrom('update', 'update', 'update', 'delete', 'move'),
  span: fc.constantFrom('one', 'one', 'future', 'all'),
  pick: fc.nat(),
  patch: fc.oneof(common, times, some({ rules: fc.option(rules) }), fc.constant({ notes: null, alarms: null })),
});

/** Writes as the gate does: with a snapshot before and after of each item touched. `write` gives the ids that it made. */
async function journalled(store, journal, ref, write) {
  const before = await store.snapshot(ref);
  const made = (await write()) ?? [];
  journal.push({ ref, before, after: await store.snapshot(ref) });
  for (const id of [made].flat()) journal.push({ ref: { id }, after: await store.snapshot({ id }) });
}

async function undoAll(store, journal) {
  const meaning = (snapshot) => snapshot && [withoutStamp(snapshot.item), snapshot.exceptions];
  for (const { ref, before, after } of JSON.parse(JSON.stringify(journal)).reverse()) {
    const current = await store.snapshot(ref);
    expect(meaning(current)).toEqual(meaning(after));
    if (before) expect((await store.restore(before, current)).ref).toEqual(ref);
    else await store.discard(current);
  }
}

/** Ids are random, so the order must not depend on them, or one seed would pick other rows in each run. */
function inOrder(items, idsAsMade) {
  const compare = (a, b) =>
    idsAsMade.indexOf(a.id) - idsAsMade.indexOf(b.id) || `${a.occurrence}`.localeCompare(`${b.occurrence}`);
  return items.map(withoutStamp).sort(compare);
}

it('random writes to events do what they say, and are undone in reverse after a restart', async () => {
  const property = fc.asyncProperty(
    merged(eventFields, some({ rules })),
    fc.array(step, { minLength: 3, maxLength: 8 }),
    async (fields, steps) => {
      const { events, root } = ownStore();
      const other = await events.createCollection({ title: 'Other' });
      await events.create({ ...fields, collectionId: 'default-calendar' });
      const journal = [];
      const idsAsMade = () => journal.map(({ ref }) => ref.id);
      const state = async (store) => inOrder((await store.find(RANGE)).rows, idsAsMade());
      const first = await state(events);
      for (const { action, span, pick, patch } of steps) {
        const rows = await state(events);
        if (rows.length === 0) break;
        const { id, occurrence } = rows[pick % Math.min(rows.length, 6)];
        const [head] = await events.get([{ id }]);
        const isWhole =
          span === 'all' ||
          action === 'move' ||
          occurrence === undefined ||
          (span === 'future' && occurrence === head.occurrence);
        const target = isWhole ? { id } : { id, occurrence, future: span === 'future' };
        const isOne = !isWhole && !target.future;
        if (isOne && 'rules' in patch) continue;
        await journalled(events, journal, isOne ? { id, occurrence } : { id }, async () => {
          if (action === 'delete') return (await events.delete(target))?.ownIds;
          const change = action === 'move' ? { collectionId: other.id } : patch;
          const {
            event,
            laterId = [],
            ownIds,
          } = await events.update(target, change).catch((error) => {
            // A random end may come before the rule's first day, or leave only deleted days.
            if (change.rules && error.message.includes('gives no date')) return {};
            // A rule cannot follow every random move, least of all from a random start that it does not give.
            if (change.start !== undefined && /cannot follow|rule does not give/.test(error.message)) return {};
            throw error;
          });
          if (!event) {
            expect(await state(events)).toEqual(rows);
            return undefined;
          }
          // "From here on, twice" does not split a series that has just two left, and so its count stays.
          const { rules: _, ...details } = change;
          for (const [name, value] of Object.entries(target.future && event.id === id ? details : change))
            expect(event[name], name).toEqual(value ?? undefined);
          if (!('rules' in change || 'start' in change)) expect(await state(events)).toHaveLength(rows.length);
          return ownIds?.concat(laterId);
        });
      }
      const restarted = open(root).events;
      await undoAll(restarted, journal);
      expect(await state(restarted)).toEqual(first);
    },
  );
  await fc.assert(property, runs(Number(process.env.RUNS ?? 60)));
});

it('random writes to reminders are undone in reverse, byte for byte', async () => {
  const change = fc.oneof(
    reminderFields,
    fc.constantFrom({ isCompleted: true }, { collectionId: 'b' }, { due: null, rules: null }, 'delete'),
  );
  const property = fc.asyncProperty(reminderFields, fc.array(change, { maxLength: 6 }), async (fields, changes) => {
    const { reminders, root, read, names } = vdir({ 'a/displayname': 'A', 'b/displayname': 'B' });
    const { id } = await reminders.create({ ...fields, collectionId: 'a' });
    const state = () => ['a', 'b'].map((folder) => names(folder).map((name) => [name, read(`${folder}/${name}`)]));
    const first = state();
    const journal = [];
    for (const patch of changes) {
      await journalled(reminders, journal, { id }, async () =>
        patch === 'delete' ? reminders.delete(id) : (await reminders.update(id, patch)).completedCopy?.id,
      );
      if (patch === 'delete') break;
    }
    await undoAll(open(root).reminders, journal);
    expect(state()).toEqual(first);
  });
  await fc.assert(property, runs(40));
});
