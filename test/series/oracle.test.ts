/** Random requests through MCP, against a plain list. `TEST_RUNS` and `TEST_SEED` give more and other cases. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TOOL } from '../calendar/support.ts';
import { FIRST, onEveryStore } from '../contract/world.ts';
import { differenceOf, KINDS, linesOf, randomRequest, randomSeries, startOf } from './oracle.ts';

const SEED = Number(process.env.TEST_SEED ?? 1);
const REQUESTS = 8;

const minutesOf = ({ startDate, endDate }) => (Date.parse(endDate) - Date.parse(startDate)) / 60_000;
const lineOf = (event) =>
  [event.startDate.slice(0, 16), minutesOf(event), event.title, event.location, event.notes].join('|');

/** How many occurrences the effects list under a name, as in "a, b and 3 more". */
function countIn(records, name) {
  const texts = records.flatMap(({ effect }) => effect?.[name] ?? []);
  return texts.reduce((sum, text) => sum + text.split(', ').length + Number(/and (\d+) more/.exec(text)?.[1] ?? 0), 0);
}

onEveryStore(
  'calendar_calendars',
  (world) => {
    const runs = Number(process.env.TEST_RUNS ?? (world.store === 'local' ? 10 : 2));
    const list = () => world.server.all(TOOL, { startDate: '2027-01-01', endDate: '2029-01-01', detail: true });
    const lines = async () => (await list()).map(lineOf).sort();

    /** Makes the request, first as a preview, and returns its changeId. */
    async function check({ input, named, after }, before, pick, story) {
      const events = await list();
      const own = events.find(
        (event) =>
          event.occurrenceDate &&
          event.startDate.startsWith(startOf(named)) &&
          event.occurrenceDate.startsWith(named.day),
      );
      // Any piece's id must do.
      const call = { ...input, id: pick([own, own, events.find(({ occurrenceDate }) => occurrenceDate)]).id };
      const preview = await world.server.call(TOOL, { ...call, dryRun: true });
      const result = await world.server.call(TOOL, call);
      expect(await lines(), story).toEqual(linesOf(after));
      if (input.span || input.endDate) {
        const expected = differenceOf(before, after);
        const previewed = Object.keys(expected).map((name) => [name, countIn(preview.records, name)]);
        expect(Object.fromEntries(previewed), story).toEqual(expected);
      }
      const updated = result.records.filter(({ startDate, result }) => startDate && !result);
      const shown = ({ startDate, endDate, title, recurrenceRules }) => ({
        startDate,
        endDate,
        title,
        recurrenceRules,
      });
      expect(
        updated.map((record) => [shown(record), record.effect]),
        story,
      ).toEqual(preview.records.filter(({ after }) => after).map((record) => [shown(record.after), record.effect]));
      return result.changeId;
    }

    test.runIf(world.can('occurrenceWrites'))(
      'changes what was named, as previewed, and undo restores it',
      { timeout: 120_000 * runs },
      async () => {
        const tried = new Set();
        const streams = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: SEED, numRuns: runs });
        for (const [run, numbers] of streams.entries()) {
          const pick = (choices) => choices[numbers.next().value % choices.length];
          let { rows, input } = randomSeries(pick, SEED + run);
          const created = await world.server.call(TOOL, { action: 'create', targetCalendar: FIRST, ...input });
          const history = [{ changeId: created.changeId, rows: [] }];
          let story = JSON.stringify(input);
          expect(await lines(), story).toEqual(linesOf(rows));
          for (let step = 0; step < REQUESTS; step++) {
            const request = randomRequest(pick, rows, step, tried);
            if (!request) break;
            story += `\n${JSON.stringify(request.input)}`;
            const changeId = await check(request, rows, pick, story).catch((error) => {
              throw error.name === 'AssertionError' ? error : new Error(`${story}\n${error.message}`);
            });
            history.unshift({ changeId, rows });
            tried.add(request.kind);
            rows = request.after;
          }
          for (const { changeId, rows: earlier } of history) {
            story += '\nundo';
            const undone = await world.server.raw('history', { action: 'undo', id: changeId });
            expect(undone.isError && undone.content[0].text, story).toBeFalsy();
            expect(await lines(), story).toEqual(linesOf(earlier));
          }
        }
        if (runs >= 10) expect(KINDS.filter((kind) => !tried.has(kind))).toEqual([]);
      },
    );
  },
  { zones: ['America/New_York'] },
);
