import { describe, expect, test } from 'vitest';
import { everyApp, GUEST } from '../support/every-app.ts';
import { onMac } from '../support/osascript.ts';
import { environment, runCli } from '../support/product.ts';
import { editItemFile } from '../support/stores.ts';

function start() {
  const mac = everyApp();
  const env = environment(mac.env);
  return { ...mac, env, run: (...args) => runCli(args, env).stdout };
}

describe.skipIf(onMac)('plain output', () => {
  test('shows the text of a thread, the values of a card, and headings that are words', () => {
    const { run, visible } = start();
    expect(run('mail', 'thread', '--id', visible.mail)).toContain('See the totals.');
    expect(run('contacts', 'read', '--id', visible.contacts)).toMatch(
      /^emails +guest@example.com.*\nphones +555 0100/m,
    );
    expect(run('notes', 'search', '--search', 'budget')).toMatch(/^TITLE +FOLDER .*\bMODIFIED +ID$/m);
  });

  test('takes words of a title, or the start of an id, for a message, a note and a card', () => {
    const { run, visible } = start();
    expect(run('mail', 'read', 'budget', 'figures')).toContain('See the totals.');
    expect(run('notes', 'read', 'draft')).toContain('Totals by quarter');
    for (const reference of ['budget office', visible.contacts.slice(0, 8)])
      expect(run('contacts', 'read', reference)).toContain('555 0100');
  });

  test("a brief shows people's addresses and each message's sender and date, and drops direction marks", () => {
    const { run, env } = start();
    const created = run('events', 'create', 'MARK', '--start-date', '2027-03-10', '--end-date', '2027-03-10', '--json');
    const { id } = JSON.parse(created).records[0];
    editItemFile(env, id, (text) =>
      text.replace('MARK', `Call \u202a555 0100\u202c now\r\nATTENDEE;CN=Ann Lee:mailto:${GUEST}`),
    );
    const brief = run('planner', 'brief', '--id', id);
    expect(brief).toContain('Call 555 0100 now');
    expect(brief).toMatch(/^person +Ann Lee +guest@example.com/m);
    expect(brief).toMatch(/^mail +\d{4}-\d\d-\d\d \d\d:\d\d +Budget figures +Guest <guest@example.com>/m);
  });
});
