import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { vdir } from '../ical/support.ts';
import { environment, launch, runCli, tempFolder } from '../support/product.ts';
import { missing, realFiles } from '../support/requires.ts';
import { STORES } from '../support/stores.ts';
import { exported, TOOL } from './support.ts';

const folder = join(realFiles, 'ical');
const absent = missing('the real iCalendar files', existsSync(folder));
const files = absent ? [] : readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ics'));
const textOf = (file) => readFileSync(join(folder, file), 'utf8');

/** Two years from the first that the file's events name. */
function windowOf(text) {
  const year = Math.min(
    ...[...text.replace(/\r?\n[ \t]/g, '').matchAll(/BEGIN:VEVENT[\s\S]*?^DTSTART.*: ?(\d{4})\d{4}/gm)].map(
      ([, each]) => Number(each),
    ),
  );
  return { startDate: `${year}-01-01`, endDate: `${year + 1}-12-31`, limit: 1_000 };
}

async function listed(server, filterCalendar, window) {
  const records = await server.all(TOOL, { filterCalendar, ...window });
  return records.map(({ title, startDate, endDate }) => `${startDate} ${endDate} ${title}`).sort();
}

/** The files that a store cannot keep whole, and what it must then say. */
const REPORTED = {
  radicale: [[/issue_156|issue_113/, /^unsupported: .*HTTP 400/]],
  eventkit: [[/tentative-apple|issue_18_/, /Left out what is cancelled/]],
};

for (const store of STORES.filter(({ name }) => ['local', 'radicale', 'eventkit'].includes(name))) {
  describe.skipIf(absent || store.skip || process.env.TEST_LIVE)(store.name, () => {
    let server;
    let reference;
    const root = tempFolder();
    beforeAll(async () => {
      server = await launch({ env: await store.open(), args: ['--allow=delete-lists'] });
      reference = await launch({ env: { APPLE_EVENTS_STORE: root } });
    });
    afterAll(() => Promise.all([server.close(), reference.close()]));

    test.each(files.filter((file) => textOf(file).includes('BEGIN:VEVENT')))('%s', async (file) => {
      const name = file.replace('/', '-');
      mkdirSync(join(root, name));
      copyFileSync(join(folder, file), join(root, name, 'file.ics'));
      const window = windowOf(textOf(file));
      const wanted = await listed(reference, name, window);
      expect(wanted).not.toEqual([]);

      let ics = textOf(file);
      for (const round of ['imported', 'exported and imported again']) {
        await server.call('calendar_calendars', { action: 'create', name });
        onTestFinished(() => server.raw('calendar_calendars', { action: 'delete', name }));
        const { content, isError } = await server.raw(TOOL, { action: 'import', ics, targetCalendar: name });
        const said = content.map(({ text }) => text).join();
        const [, report] = REPORTED[store.name]?.find(([files]) => files.test(file)) ?? [];
        if (report) return expect(said).toMatch(report);
        expect(isError, said).toBe(false);
        expect(await listed(server, name, window), round).toEqual(wanted);
        // Its export is the local store's, so a second round would show nothing new.
        if (store.name === 'radicale') return;
        ics = await exported(server, { filterCalendar: name });
        expect((await server.call(TOOL, { action: 'import', ics, targetCalendar: name })).total).toBe(0);
        await server.call('calendar_calendars', { action: 'delete', name });
      }
    });
  });
}

describe.skipIf(absent)('to-dos', () => {
  const read = (env) =>
    JSON.parse(runCli(['reminders', 'read', '--show-completed', '--detail', '--json'], env).stdout)
      .records.map(({ id, list, listId, externalId, ...fields }) => JSON.stringify(fields))
      .sort();

  test('imported, exported and imported again are what their files hold', () => {
    const ics = files
      .map(textOf)
      .filter((text) => text.includes('BEGIN:VTODO'))
      .join('\n');
    const [first, second] = [environment(), environment()];
    const wanted = read(environment({ APPLE_EVENTS_STORE: vdir({ 'a/all.ics': ics }).root }));
    runCli(['reminders', 'import', '-'], first, { input: ics });
    runCli(['reminders', 'import', '-'], second, { input: runCli(['reminders', 'export'], first).stdout });
    expect(wanted).toHaveLength(11);
    expect([read(first), read(second)]).toEqual([wanted, wanted]);
  });
});
