import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { slowTest } from '../support/extent.ts';
import { environment, runCli, serve, tempFolder } from '../support/product.ts';
import { exported, OCCURRENCES, occurrences, SAMPLE, TOOL } from './support.ts';

function saved(content) {
  const path = join(tempFolder(), 'file.ics');
  writeFileSync(path, content);
  return path;
}

test('a file as people save it reads like a clean one', async () => {
  const server = await serve();
  const results = [];
  for (const ics of [
    SAMPLE,
    `\ufeff${SAMPLE}`,
    SAMPLE.replaceAll('\r\n', '\n').trim(),
    SAMPLE.replaceAll('\r\n', '\r'),
    SAMPLE.replace('Oslo', 'Os\r\n lo').replaceAll('\r\n', ' \r\n'),
    SAMPLE.replace('Trip', 'Trip\0').replace('\\,', ','),
    SAMPLE.replaceAll('\r\n', '\r\n\r\n'),
    SAMPLE.replaceAll('\r\n', '\r\n  \r\n'),
    SAMPLE.replace(/^(BEGIN.*|END.*|[\w-]+(;\w+)?)/gm, (name) => name.toLowerCase()),
  ]) {
    const { changeId } = await server.call(TOOL, { action: 'import', ics });
    expect(await occurrences(server)).toEqual(OCCURRENCES);
    results.push((await exported(server, {})).toUpperCase());
    await server.call('history', { action: 'undo', id: changeId });
  }
  expect(new Set(results).size).toBe(1);
});

test('text that cannot be imported is an error that says why, and one bad event is named', async () => {
  const server = await serve();
  const refusal = (ics) => server.refusal(TOOL, { action: 'import', ics });
  const bad = vevent('UID:bad', 'SUMMARY:Bad', 'DTSTART:20270230T090000');
  expect(await refusal('Subject,Start Date')).toMatch(/^invalid_input: .*not iCalendar/);
  expect(await refusal(SAMPLE.slice(0, 200))).toContain('stops before the end');
  expect(await refusal(calendar(bad))).toMatch(/holds no event.*"Bad"/);
  expect(await occurrences(server)).toEqual([]);
  const { total, warnings } = await server.call(TOOL, { action: 'import', ics: SAMPLE + calendar(bad) });
  expect([total, warnings.join()]).toEqual([3, expect.stringMatching(/Left out, because .*"Bad"/)]);
});

slowTest('the command line refuses a file that is too large, missing or not UTF-8, and replaces none unasked', () => {
  const env = environment();
  const error = (...args) => runCli(['events', ...args], env).stderr;
  expect(error('import', saved(Buffer.alloc(20 * 2 ** 20 + 1, 'x')))).toMatch(/^limit_exceeded: .*20 MiB/);
  expect(error('import', join(tempFolder(), 'none.ics'))).toContain('cannot be read (ENOENT)');
  expect(error('import', saved(Buffer.from(SAMPLE, 'latin1')))).toContain('not in UTF-8');
  const foldedInACharacter = Buffer.from(SAMPLE).toString('latin1').replace('\xc3', '\xc3\r\n ');
  expect(runCli(['events', 'import', '-'], env, { input: Buffer.from(foldedInACharacter, 'latin1') }).stdout).toContain(
    'café',
  );
  const path = saved('mine');
  expect([error('export', '--output', path), readFileSync(path, 'utf8')]).toEqual([
    expect.stringContaining('--force'),
    'mine',
  ]);
});

slowTest(
  'large results stay under 20,000 bytes, and the parts of an export are the file that the command line writes',
  async () => {
    const server = await serve();
    const events = Array.from({ length: 500 }, (_, index) =>
      vevent(`UID:${index}-0123456789abcdef@example.com`, `SUMMARY:周末 ${index}`, 'DTSTART;VALUE=DATE:20270310'),
    );
    const results = [await server.call(TOOL, { action: 'import', ics: calendar(...events) })];
    const first = await server.call(TOOL, { action: 'export' });
    const later = await serve({ env: server.env });
    const second = await later.call(TOOL, { action: 'export', cursor: first.nextCursor });
    const whole = runCli(['events', 'export'], server.env).stdout;
    expect(whole.startsWith(first.records[0].icsPart + second.records[0].icsPart)).toBe(true);
    expect(await exported(server, {})).toBe(whole);
    results.push(first, await server.call('history', { action: 'undo', id: results[0].changeId }));
    for (const result of results) {
      expect(result.total).toBe(500);
      expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(20_000);
    }
    const afterChange = await serve({ env: server.env });
    expect(await afterChange.refusal(TOOL, { action: 'export', cursor: first.nextCursor })).toMatch(/^conflict/);
  },
);

test('two files that define one zone name differently keep their times in one export', async () => {
  const [server, other] = [await serve(), await serve()];
  for (const offset of ['+0100', '+0900']) {
    const rule = ['DTSTART:16010101T000000', `TZOFFSETFROM:${offset}`, `TZOFFSETTO:${offset}`];
    const zone = ['BEGIN:VTIMEZONE', 'TZID:Custom', 'BEGIN:STANDARD', ...rule, 'END:STANDARD', 'END:VTIMEZONE'];
    const ics = calendar(zone, vevent(`UID:${offset}`, 'DTSTART;TZID=Custom:20270310T200000'));
    await server.call(TOOL, { action: 'import', ics });
  }
  await other.call(TOOL, { action: 'import', ics: await exported(server, {}) });
  expect((await occurrences(other)).map(([, start]) => start)).toEqual(['2027-03-10T06:00', '2027-03-10T14:00']);
});
