/** Files from people other than the one whose item they name, and what an update shows of itself. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lineText, readLines } from '../../src/core/journal/json-lines.ts';
import { calendar, vevent, vtodo } from '../ical/support.ts';
import { confirming, launch, serve } from '../support/product.ts';
import { isLive, STORES } from '../support/stores.ts';

const [ANN, EVE] = ['ORGANIZER;CN=Ann:mailto:ann@example.com', 'ORGANIZER;CN=Ann:mailto:eve@example.net'];
const link = (room) => `https://zoom.us/j/${room}`;
const KINDS = {
  event: {
    tool: 'calendar_events',
    component: vevent,
    at: (day) => [`DTSTART:202703${day}T150000Z`, 'DURATION:PT1H'],
    query: { startDate: '2027-03-01', endDate: '2027-03-31' },
    target: { targetCalendar: 'Calendar' },
  },
  reminder: { tool: 'reminders_tasks', component: vtodo, at: (day) => `DUE;VALUE=DATE:202703${day}`, target: {} },
};

function recordFiles({ APPLE_EVENTS_HOME: home }) {
  return readdirSync(join(home, 'imports')).map((name) => join(home, 'imports', name));
}

for (const store of isLive ? [] : STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    let server;
    let count = 0;
    beforeAll(async () => {
      server = await launch({ env: await store.open() });
    });
    afterAll(() => server.close());

    /** Each case has a UID and a word of its own, as all share one store. */
    function newCase({ tool, component, query }, uid = `${++count}-0123456789@example.com`) {
      const name = `Case${++count}x`;
      const file = (method, sequence, ...lines) =>
        calendar(`METHOD:${method}`, component(`UID:${uid}`, `SEQUENCE:${sequence}`, lines.flat(2)));
      const send = (ics, input) => server.call(tool, { action: 'import', ics, ...input });
      const held = () => server.all(tool, { search: name, ...query, detail: true });
      return { name, title: `SUMMARY:${name}`, file, send, held };
    }

    describe.each(store.eventsOnly ? ['event'] : Object.keys(KINDS))('%s', (noun) => {
      const kind = KINDS[noun];
      const { tool, at } = kind;

      test('a file from another organiser, or from none, changes and records nothing', async () => {
        const { title, file, send, held } = newCase(kind);
        await send(file('REQUEST', 0, title, ANN, at(10), `DESCRIPTION:${link(1)}`));
        const record = () => recordFiles(server.env).map((path) => readFileSync(path, 'utf8'));
        const first = [await held(), record()];
        expect(record().join()).not.toContain('ann@');
        for (const [ics, named] of [
          [file('REQUEST', 9999, title, EVE, at(10), `DESCRIPTION:${link(666)}`), 'eve@example.net'],
          [file('REQUEST', 9999, `${title} moved`, EVE, at(12)), 'eve@example.net'],
          [file('CANCEL', 9999, EVE), 'eve@example.net'],
          [file('PUBLISH', 9999, title, at(10), `DESCRIPTION:${link(666)}`), 'no organiser'],
          [file('CANCEL', 9999, title, at(10)), 'no organiser'],
        ]) {
          const reply = await send(ics);
          expect(reply).toMatchObject({ total: 0, warnings: [expect.stringMatching(`${named}.*ann@example.com`)] });
          expect([reply.changeId, await held(), record()]).toEqual([undefined, ...first]);
        }
        const real = file('REQUEST', 1, title, 'ORGANIZER:MAILTO:Ann@Example.com', at(11), `DESCRIPTION:${link(2)}`);
        await send(file('REQUEST', 9999, title, EVE, at(11)) + real);
        expect(await held()).toMatchObject([{ notes: link(2) }]);
        await send(file('CANCEL', 2, ANN));
        await send(file('REQUEST', 9999, title, EVE, at(11)));
        expect(await held()).toEqual([]);
      });

      test('a record from 0.2.0 tells its organiser from a stranger', async () => {
        const { title, file, send, held } = newCase(kind);
        await send(file('REQUEST', 0, title, ANN, at(10)));
        for (const path of recordFiles(server.env)) {
          const lines = readLines(path).map(({ id, mark }) => ({
            id,
            mark: mark && { ...mark, organizer: undefined },
          }));
          writeFileSync(path, lines.map(lineText).join(''));
        }
        expect((await send(file('CANCEL', 9, EVE))).warnings).toEqual([expect.stringContaining('eve@example.net')]);
        await send(file('REQUEST', 1, title, ANN.replace('mailto', 'MAILTO'), at(10), 'DESCRIPTION:New'));
        expect(await held()).toMatchObject([{ notes: 'New' }]);
      });

      test('with no shared organiser, a file that keeps neither title nor time is another item', async () => {
        for (const [first, second] of [
          [[], []],
          [ANN, EVE],
        ]) {
          const { name, title, file, send, held } = newCase(kind, String(++count));
          const [one, other] = noun === 'event' ? [at(10), at(20)] : [[], []];
          await send(file('PUBLISH', 0, `${title} dentist`, first, one));
          expect((await send(file('CANCEL', 1, `${title} football`, second, other))).total).toBe(0);
          const { warnings } = await send(file('PUBLISH', 1, `${title} football`, second, other), kind.target);
          expect(warnings.join()).toContain(`${name} dentist`);
          await send(file('PUBLISH', 2, `${title} football`, second, other, 'DESCRIPTION:Boots'));
          expect((await held()).map(({ title, notes }) => [title, notes]).sort()).toEqual([
            [`${name} dentist`, undefined],
            [`${name} football`, 'Boots'],
          ]);
        }
      });

      test('a preview, a form and the reply each show the old and new values of an update', async () => {
        const { name, title, file, send } = newCase(kind);
        await send(file('REQUEST', 0, title, ANN, at(10), `DESCRIPTION:${link(1)}`));
        const ics = file('REQUEST', 1, `${title} late`, ANN, at(10), `DESCRIPTION:${link(2)}`);
        const [before, after] = [
          { title: name, notes: link(1) },
          { title: `${name} late`, notes: link(2) },
        ];
        expect((await send(ics, { dryRun: true })).records).toMatchObject([{ action: 'update', before, after }]);
        let form;
        const onForm = ({ message }) => {
          form = message;
          return confirming();
        };
        const asking = await serve({ env: server.env, args: ['--require-write-confirmation'], onForm });
        const reply = await asking.call(tool, { action: 'import', ics });
        expect(form).toContain(`notes: from "${link(1)}" to "${link(2)}"`);
        expect(reply).toMatchObject({ records: [{ ...after, before }], changed: ['title', 'notes'] });
      });

      test("a UID that is another item's id does not become an id", async () => {
        const { name, title, held } = newCase(kind);
        const times = noun === 'event' && { startDate: '2027-03-09' };
        const own = await server.one(tool, { action: 'create', title: name, ...times, detail: true });
        for (const uid of [own.id, own.storeId]) {
          const { file, send } = newCase(kind, uid);
          const [{ id }] = (await send(file('PUBLISH', 0, `${title} theirs`, at(10)))).records;
          await server.call(tool, { action: 'delete', id });
          expect(await held()).toMatchObject([{ id: own.id }]);
        }
      });
    });

    const { at } = KINDS.event;
    const DAILY = 'RRULE:FREQ=DAILY;COUNT=4';
    const slot = (day) => `RECURRENCE-ID:202703${day}T150000Z`;

    test("a stranger's file changes no single occurrence, alone or joined to the organiser's", async () => {
      const { title, file, send, held } = newCase(KINDS.event);
      const series = file('REQUEST', 0, title, ANN, at('08'), DAILY);
      await send(series);
      const first = await held();
      const moved = file('REQUEST', 9, title, EVE, slot('09'), at(20));
      for (const [ics, why] of [
        [moved, 'eve@example.net'],
        [file('CANCEL', 9, EVE, slot('09')), 'eve@example.net'],
        [series + moved, 'eve@example.net'],
        [series + file('CANCEL', 9, title, slot('09'), at('09')), 'no organiser'],
        [series + file('COUNTER', 9, title, ANN, slot('09'), at(20)), "a guest's answer"],
        [series + file('ADD', 9, title, ANN, at(20)), 'only adds dates'],
      ]) {
        const { total, warnings } = await send(ics);
        expect([total, warnings[0]]).toEqual([0, expect.stringContaining(why)]);
      }
      expect(await held()).toEqual(first);
    });

    test("a stranger's occurrence that is joined to a new invitation is left out", async () => {
      const { title, file, send, held } = newCase(KINDS.event);
      await send(file('REQUEST', 9, title, EVE, slot('09'), at(20)) + file('REQUEST', 0, title, ANN, at('08'), DAILY));
      expect((await held()).map(({ startDate }) => startDate.slice(8, 10))).toEqual(['08', '09', '10', '11']);
    });

    test('an update shows the occurrences that it changes, deletes and brings back', async () => {
      const { title, file, send } = newCase(KINDS.event);
      const series = (sequence, day) =>
        file('REQUEST', sequence, title, ANN, at('08'), DAILY, `EXDATE:202703${day}T150000Z`);
      await send(series(0, '09'));
      const ics = series(1, 10) + file('REQUEST', 1, title, ANN, slot(11), at(11), `DESCRIPTION:${link(2)}`);
      const before = { occurrences: [{ exists: false }, { exists: true }, { date: '2027-03-11T10:00:00-05:00' }] };
      const after = { occurrences: [{ exists: true }, { exists: false }, { joinUrl: link(2) }] };
      expect((await send(ics, { dryRun: true })).records[0]).toMatchObject({ action: 'update', before, after });
      expect((await send(ics)).records).toMatchObject([{ ...after, before }]);
      const one = await send(file('REQUEST', 2, title, ANN, slot(11), at(11), `DESCRIPTION:${link(3)}`));
      expect(one).toMatchObject({ records: [{ joinUrl: link(3), before: { joinUrl: link(2) } }], changed: ['notes'] });
    });
  });
}

test('an update shows a new conference link and new guests, which no argument sets', async () => {
  const server = await serve();
  const send = (sequence, guest) => {
    const lines = [ANN, `ATTENDEE:mailto:${guest}`, `X-GOOGLE-CONFERENCE:${link(sequence)}`, `SEQUENCE:${sequence}`];
    return server.one('calendar_events', {
      action: 'import',
      ics: calendar(vevent('UID:a', KINDS.event.at(10), lines)),
    });
  };
  await send(1, 'bo@example.com');
  expect(await send(2, 'cy@example.com')).toMatchObject({
    joinUrl: link(2),
    otherProperties: expect.arrayContaining(['ATTENDEE: mailto:cy@example.com']),
    before: { joinUrl: link(1), otherProperties: expect.arrayContaining(['ATTENDEE: mailto:bo@example.com']) },
  });
});

test('a series that would bury a calendar is left out by name, and a short one is not', async () => {
  const server = await serve();
  const series = (title, rule) => vevent(`SUMMARY:${title}`, KINDS.event.at(10), `RRULE:FREQ=MINUTELY${rule}`);
  const ics = calendar(series('Flood', ''), series('Drill', ';COUNT=30'));
  expect(await server.call('calendar_events', { action: 'import', ics })).toMatchObject({
    records: [{ title: 'Drill' }],
    warnings: [expect.stringMatching(/100 occurrences a day: "Flood"/)],
  });
});
