/** What a power cut could leave, judged from the order of the server's system calls. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, tempFolder } from '../support/product.ts';
import { missing, onPath } from '../support/requires.ts';

const TOOL = 'calendar_events';
const CALLS = {
  add: /^rename.*\.ics"/,
  remove: /^unlink.*\.ics"/,
  sync: /^fsync.*default-calendar>/,
  reply: /^writev?\(1</,
};

test.skipIf(process.platform !== 'linux' || missing('strace', onPath('strace'))).each(['30', '0'])(
  'with %s days of history, a run of writes shares one sync, which comes before the reply',
  async (days) => {
    const log = join(tempFolder(), 'calls');
    const server = await serve({
      env: { APPLE_EVENTS_HISTORY_DAYS: days },
      through: ['strace', '-y', '-e', 'trace=/^(rename|unlink|fsync|write)', '-o', log],
    });
    const event = { action: 'create', title: 'Run', startDate: '2027-03-10' };
    const { id } = await server.one(TOOL, { ...event, recurrence: { frequency: 'daily' } });
    const { records } = await server.call(TOOL, { ...event, items: [{ title: 'A' }, { title: 'B' }] });
    await server.call(TOOL, { action: 'delete', ids: records.map((record) => record.id) });
    await server.call(TOOL, {
      action: 'update',
      id,
      occurrenceDate: '2027-03-12',
      span: 'future-events',
      title: 'Walk',
    });
    await server.close();
    const names = readFileSync(log, 'utf8')
      .split('\n')
      .flatMap((line) => Object.keys(CALLS).filter((name) => CALLS[name].test(line)));
    // The last is a split: its later half is safe before its earlier half is cut short.
    expect(names.join(' ')).toMatch(/ add add sync reply remove remove sync reply add sync add sync reply/);
  },
);
