/** The local store and the helper carry out series edits in their own ways, and must end with the same occurrences. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { storeNamed } from '../support/stores.ts';
import { TOOL } from './support.ts';

const [local, eventKit] = ['local', 'eventkit'].map(storeNamed);
const RUNS = Number(process.env.TEST_RUNS ?? 25);
const SEED = Number(process.env.TEST_SEED ?? 1);

/** Month ends, a leap day, and both clock changes. */
const FIRST_DAYS = ['2027-10-29', '2027-11-06', '2027-12-31', '2028-01-15', '2028-01-30', '2028-02-29', '2028-03-06'];
const RULES = [
  { frequency: 'daily' },
  { frequency: 'daily', interval: 9 },
  { frequency: 'weekly' },
  { frequency: 'weekly', interval: 2 },
  { frequency: 'weekly', daysOfWeek: ['Monday'] },
  { frequency: 'weekly', daysOfWeek: ['Monday', 'Wednesday'] },
  { frequency: 'monthly' },
  { frequency: 'monthly', interval: 2 },
  { frequency: 'monthly', daysOfMonth: [-1] },
  { frequency: 'monthly', daysOfWeek: ['1st Monday'] },
  { frequency: 'monthly', daysOfWeek: ['last Friday'] },
  { frequency: 'yearly' },
];
const DAYS_APART = { daily: 9, weekly: 14, monthly: 62, yearly: 366 };

const later = (date, days) => new Date(Date.parse(date.slice(0, 10)) + days * 86_400_000).toISOString().slice(0, 10);

function randomRule(pick, day) {
  const rule = pick(RULES);
  const count = pick([2, 3, 4]);
  const endDate = later(day, count * (rule.frequency === 'daily' && !rule.interval ? 1 : DAYS_APART[rule.frequency]));
  return { ...rule, ...pick([{ occurrenceCount: count }, { endDate }]) };
}

function randomEdit(pick, { startDate }) {
  const span = pick(['this-event', 'future-events', 'all-events']);
  const day = () => later(startDate, pick([-16, -3, -1, 1, 2, 14, 16]));
  const change = pick([
    () => ({ action: 'delete', span: pick(['this-event', 'this-event', 'future-events']) }),
    // On EventKit, a piece under another title is another series.
    () => ({ [span === 'future-events' ? 'location' : 'title']: pick(['Swim', 'Race']) }),
    () => ({ startDate: day() }),
    () => ({ startDate: `${day()}T18:00` }),
    () => ({ startDate: `${startDate.slice(0, 10)}T07:30` }),
    () => ({ shift: pick(['1d', '-1w', '15h']) }),
    () => ({ durationMinutes: 90 }),
    () => ({ isAllDay: true }),
    () => ({ span: pick(['future-events', 'all-events']), recurrence: randomRule(pick, startDate) }),
  ])();
  return { action: 'update', span, ...change };
}

const lineOf = ({ startDate, endDate, title }) => `${startDate} ${endDate} ${title}`;
const keyOf = (record) => `${lineOf(record)} ${record.occurrenceDate}`;

async function occurrences(server) {
  const records = await server.all(TOOL, { startDate: '2027-01-01', endDate: '2036-12-31' });
  return records.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

async function outcomeOf(server, input) {
  const { isError, content } = await server.raw(TOOL, input);
  return isError ? content[0].text.split(':')[0] : 'done';
}

test.skipIf(!local || !eventKit || eventKit.skip)(
  'random series edits give the same occurrences on the local store and through the helper',
  { timeout: 10_000 * RUNS },
  async () => {
    const servers = await Promise.all([local, eventKit].map(async (store) => serve({ env: await store.open() })));
    const onBoth = (run) => Promise.all(servers.map(run));
    const differences = [];
    let applied = 0;
    for (const numbers of fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: SEED, numRuns: RUNS })) {
      const pick = (choices) => choices[numbers.next().value % choices.length];
      const day = pick(FIRST_DAYS);
      const startDate = pick([day, `${day}T09:00`, `${day}T09:00`]);
      const calls = [{ action: 'create', title: 'Run', startDate, recurrence: randomRule(pick, day) }];
      await onBoth((server) => server.call(TOOL, calls[0]));
      let lists = await onBoth(occurrences);
      let outcomes = ['done', 'done'];
      const views = () => lists.map((list, side) => [outcomes[side], ...list.map(lineOf)].join('\n'));
      const story = () =>
        `${calls.map((call) => JSON.stringify(call)).join('\n')}\nlocal: ${views().join('\nhelper: ')}`;
      while (calls.length <= 5 && lists[0].length > 0 && views()[0] === views()[1]) {
        // Twins from two series may be listed in either order.
        const keys = lists[0].map(keyOf);
        const index = pick(
          [...keys.keys()].filter((each) => keys.indexOf(keys[each]) === keys.lastIndexOf(keys[each])),
        );
        if (index === undefined) break;
        const edit = randomEdit(pick, lists[0][index]);
        const { id: chosen, occurrenceDate } = lists[0][index];
        // EventKit shows a series' own length only in an occurrence that was never edited.
        if (lists[0].every(({ id, isDetached }) => id !== chosen || isDetached) && edit.span !== 'this-event') break;
        calls.push({ ...edit, occurrenceDate });
        outcomes = await onBoth((server, side) => {
          const { id, occurrenceDate } = lists[side][index];
          return outcomeOf(server, { ...edit, id, occurrenceDate });
        });
        applied += Number(outcomes[0] === 'done');
        const count = lists[0].length;
        lists = await onBoth(occurrences);
        if (edit.action === 'update' && !edit.recurrence && lists[0].length !== count)
          differences.push(`${count} occurrences became ${lists[0].length}:\n${story()}`);
      }
      if (views()[0] !== views()[1]) differences.push(story());
      await onBoth(
        (server, side) =>
          lists[side].length > 0 &&
          server.call(TOOL, { action: 'delete', span: 'all-events', ids: lists[side].map(({ id }) => id) }),
      );
    }
    expect(differences.slice(0, 3).join('\n\n')).toBe('');
    expect(applied).toBeGreaterThan(3 * RUNS);
  },
);
