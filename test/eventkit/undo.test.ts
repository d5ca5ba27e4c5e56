import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../src/core/digest.ts';
import { addDays, dayOf, isDay } from '../../src/core/time/moment.ts';
import { standinEvent } from '../support/helper.ts';
import { agenda, at, HOUR, mac, meeting, noSwift, task, YEARS, ZONE } from './fixture.ts';

const RUNS = Number(process.env.UNDO_RUNS ?? 25);
const SEED = Number(process.env.UNDO_SEED ?? 1);
const NOT_CONTENT = ['id', 'externalId', 'scriptingId', 'createdAt', 'modifiedAt', 'occurrence', 'isDetached'];

function content(item, ...more) {
  return canonical(
    Object.fromEntries(Object.entries(item).filter(([name]) => ![...NOT_CONTENT, ...more].includes(name))),
  );
}

/** Records writes and takes them back, by the contract in src/stores/store.ts. */
function journalFor(store) {
  const entries = [];
  const renamed = new Map();
  let copies = [];
  const follow = (id) => (renamed.has(id) ? follow(renamed.get(id)) : id);
  const rename = (from, to) => {
    renamed.delete(to);
    if (from !== to) renamed.set(from, to);
  };
  const snapshot = async (ref) => JSON.parse(JSON.stringify((await store.snapshot(ref)) ?? null)) ?? undefined;

  async function takeBack({ before, after }) {
    const { occurrence, id: oldId } = (after ?? before).ref;
    const id = follow(oldId);
    const own = copies.filter((copy) => follow(copy.series) === id).map((copy) => ({ ...copy, id: follow(copy.id) }));
    const standIn = occurrence !== undefined && own.findLast((copy) => copy.occurrence === occurrence);
    const ref = standIn ? { id: standIn.id } : { id, occurrence };
    const current = await store.snapshot(ref, occurrence === undefined ? own : []);
    const state = (taken) => taken && [content(taken.item), taken.exceptions];
    expect(state(current)).toEqual(state(after));

    if (occurrence === undefined) {
      for (const copy of own) await store.discard(await store.snapshot({ id: copy.id }));
      copies = copies.filter((copy) => follow(copy.series) !== id);
    }
    if (!before) return store.discard(current);
    const restored = await store.restore({ ...before, ref }, current);
    if (!restored.copies?.some((copy) => copy.id === restored.ref.id)) rename(ref.id, restored.ref.id);
    copies.push(...(restored.copies ?? []).map((copy) => ({ ...copy, series: id })));
  }

  return {
    /** `write` returns where the item is afterwards, and any that it made. */
    async record(ref, write) {
      const before = ref && (await snapshot(ref));
      const { id = ref?.id, made = [] } = (await write()) ?? {};
      const steps = ref ? [{ before, after: await snapshot({ ...ref, id }) }] : [];
      if (ref) rename(ref.id, id);
      for (const each of [made].flat()) steps.push({ after: await snapshot({ id: each }) });
      entries.push(steps);
    },
    async undo() {
      for (const step of entries.pop().reverse()) await takeBack(step);
    },
  };
}

/** Every state on the way back must be the one seen on the way there. */
async function thereAndBack(store, writes, perform, look) {
  const journal = journalFor(store);
  const states = [];
  for (const write of writes) {
    const state = await look();
    if ((await perform(journal, write)) !== false) states.push(state);
  }
  for (const state of states.reverse()) {
    await journal.undo();
    expect(await look()).toEqual(state);
  }
}

const RULES = [
  { frequency: 'daily', interval: 1, count: 5 },
  { frequency: 'daily', interval: 2, until: '2027-03-20' },
  { frequency: 'weekly', interval: 1, count: 2 },
  { frequency: 'weekly', interval: 1, count: 6, weekdays: [{ day: 4 }, { day: 6 }] },
  { frequency: 'monthly', interval: 1, count: 4 },
  { frequency: 'monthly', interval: 6 },
];
const pick = (list, number) => list[number % list.length];
const writeOf = (...kinds) =>
  fc.record({ kind: fc.constantFrom(...kinds), a: fc.nat(99), b: fc.nat(99), c: fc.nat(99) });

function eventPatch({ start, end }, b, c, reach) {
  const day = dayOf(start);
  const shifted = (days, hours) =>
    isDay(start)
      ? { start: addDays(start, days), end: addDays(end, days) }
      : { start: start + (days * 24 + hours) * HOUR, end: end + (days * 24 + hours) * HOUR };
  const timed = { start: at(`${day}T10:00`), end: at(`${day}T12:00`), timeZone: pick([ZONE, 'Europe/Paris'], c) };
  return pick(
    [
      { title: `Title ${c}` },
      { notes: pick(['Note', null], c), alarms: pick([[{ offset: -600 }], null, [{ offset: 0, type: 'audio' }]], c) },
      pick([{ location: 'Hall' }, { location: 'Pier', place: { title: 'Pier', latitude: 1, longitude: 2 } }], c),
      shifted(0, 1),
      shifted(pick([1, -1, 7], c), 0),
      isDay(start) ? timed : pick([timed, { start: day, end: day, timeZone: null }], b >> 3),
      reach === 'one' ? { availability: 'free' } : { rules: pick([...RULES.map((rule) => [rule]), null], c) },
      reach === 'whole' ? { collectionId: pick(['calendar', 'work', 'away'], c) } : { url: 'https://example.com/' },
    ],
    b,
  );
}

async function eventWrite(events, journal, { kind, a, b, c }) {
  const { rows } = await events.find(YEARS);
  if (kind === 'create' || rows.length === 0) {
    const times = b % 4 === 0 ? { start: '2027-03-10', end: '2027-03-10', timeZone: undefined } : {};
    const fields = meeting('2027-03-10T09:00', { ...times, title: `New ${c}`, rules: [pick(RULES, a)] });
    return journal.record(undefined, async () => ({ made: (await events.create(fields)).id }));
  }
  const { id, occurrence } = pick(
    rows.sort((x, y) => (canonical([x.start, x.title]) < canonical([y.start, y.title]) ? -1 : 1)),
    a,
  );
  const isFirst = (await events.get([{ id }]))[0].occurrence === occurrence;
  const asked = kind.split(' ')[1];
  const reach = occurrence === undefined || (asked === 'future' && isFirst) ? 'whole' : asked;
  const target = reach === 'whole' ? { id } : { id, occurrence, future: reach === 'future' };
  const ref = reach === 'one' ? { id, occurrence } : { id };
  if (kind.startsWith('delete')) return journal.record(ref, () => events.delete(target));

  const [shown] = await events.get([target]);
  const patch = eventPatch(shown, b, c, reach);
  if (patch.rules?.[0].until < dayOf(shown.start)) return false;
  return journal.record(ref, async () => {
    const { event, laterId = [], ownIds = [] } = await events.update(target, patch);
    return { id: reach === 'future' ? id : event.id, made: ownIds.concat(laterId) };
  });
}

describe.skipIf(noSwift)('undo', () => {
  test.each([{}, { keepsExceptions: true }])(
    'random writes to events come back (EventKit quirks: %j)',
    { timeout: RUNS * 20_000 },
    async (quirks) => {
      const { events, edit } = mac({ data: { quirks } });
      edit((data) => {
        data.sources.push({ id: 'other', title: 'Other', holds: ['events'] });
        data.calendars.push(
          { id: 'work', title: 'Work', source: 'icloud-events', holds: ['events'], defaultAlarms: [{ offset: -300 }] },
          { id: 'away', title: 'Away', source: 'other', holds: ['events'] },
        );
      });
      const look = async () => {
        const { rows } = await events.find(YEARS);
        return (await events.get(rows)).map((event) => content(event, 'rules')).sort();
      };
      const kinds = ['update one', 'update one', 'delete one', 'delete one', 'update whole', 'update whole'];
      const write = writeOf(...kinds, 'update future', 'update future', 'delete future', 'delete whole', 'create');
      const property = fc.asyncProperty(
        fc.array(write, { minLength: 2, maxLength: 10, size: 'max' }),
        async (writes) => {
          edit((data) => data.events.splice(0));
          await thereAndBack(events, writes, (journal, each) => eventWrite(events, journal, each), look);
        },
      );
      await fc.assert(property, { seed: SEED, numRuns: RUNS, includeErrorInReport: true });
    },
  );

  test('random writes to reminders come back', { timeout: RUNS * 5000 }, async () => {
    const { reminders, edit } = mac();
    edit((data) =>
      data.calendars.push({ id: 'home', title: 'Home', source: 'icloud-reminders', holds: ['reminders'] }),
    );
    const all = async () => reminders.get((await reminders.find({ includeCompleted: true })).rows.map(({ id }) => id));
    const due = at('2027-03-10T09:00');
    const patches = [
      { due, timeZone: ZONE, alarms: [{ at: due }, { offset: -60 }] },
      { due: '2027-03-12', start: '2027-03-11', timeZone: null },
      { due, start: due - HOUR, timeZone: 'Asia/Kolkata', rules: [RULES[2]] },
      { due: '2027-03-10', start: null, timeZone: null, rules: [RULES[1]] },
      { due, timeZone: null },
      { due: null, start: null, timeZone: null, rules: null, alarms: null },
      { isCompleted: true },
      { isCompleted: true, completedAt: due },
      { isCompleted: false },
      { collectionId: 'home', notes: 'Note', url: 'https://example.com/', priority: 5 },
      { alarms: [{ trigger: { title: 'Shop', latitude: 1, longitude: 2, radius: 100, proximity: 'leave' } }] },
    ];
    const perform = async (journal, { kind, a, b }) => {
      const { id } = pick(await all(), a) ?? {};
      if (!id) return journal.record(undefined, async () => ({ made: (await reminders.create(task())).id }));
      if (kind === 'delete') return journal.record({ id }, () => reminders.delete(id));
      return journal.record({ id }, async () => ({
        made: (await reminders.update(id, pick(patches, b))).completedCopy?.id,
      }));
    };
    const write = writeOf('update', 'update', 'update', 'update', 'delete');
    const property = fc.asyncProperty(fc.array(write, { minLength: 4, maxLength: 14, size: 'max' }), async (writes) => {
      edit((data) => data.reminders.splice(0));
      await thereAndBack(reminders, writes, perform, async () => (await all()).map((item) => content(item)).sort());
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, includeErrorInReport: true });
  });

  test('a deleted occurrence comes back as an event of its own, and the series is not rebuilt', async () => {
    const { events, edit, read } = mac();
    const { id } = await events.create(meeting('2027-03-10T09:00', { rules: [RULES[0]] }));
    edit((data) => Object.assign(standinEvent(data, id), { unseen: 'attachment' }));
    const [whole, days] = [await events.snapshot({ id }), await agenda(events)];
    const ref = { id, occurrence: at('2027-03-10T09:00') };
    const before = await events.snapshot(ref);
    await events.discard(before);
    expect(await events.snapshot(ref)).toBeUndefined();
    expect((await events.snapshot({ id })).exceptions).not.toBe(whole.exceptions);

    const restored = await events.restore(before);
    expect(restored.copies).toEqual([{ occurrence: ref.occurrence, id: restored.ref.id }]);
    expect(restored.warnings[0]).toContain('2027-03-10 came back as an event of its own');
    expect(await agenda(events)).toEqual(days);
    expect((await events.snapshot({ id }, restored.copies)).exceptions).toBe(whole.exceptions);
    expect(standinEvent(read(), id).unseen).toBe('attachment');
  });

  test('a snapshot of a long daily series is small, and keeps an e-mail alarm out of its item', async () => {
    const series = {
      id: 'old',
      calendar: 'calendar',
      title: 'Walk',
      start: '2015-01-01T07:00',
      end: '2015-01-01T08:00',
    };
    const more = {
      rules: [{ frequency: 'daily' }],
      excluded: ['2027-03-10'],
      alarms: [{ offset: -60, email: 'me@example.com' }],
    };
    const { events, read } = mac({ data: { events: [{ ...series, ...more }] } });
    const before = await events.snapshot({ id: 'icloud-events:old' });
    expect(JSON.stringify(before).length).toBeLessThan(1000);
    expect(before.item.alarms).toEqual([{ offset: -60, type: 'email' }]);
    await events.discard(before);
    expect(read().events).toEqual([]);
    await events.restore(before);
    expect(read().events).toMatchObject([{ excluded: more.excluded, alarms: more.alarms }]);
  });
});
