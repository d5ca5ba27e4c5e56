import { afterEach, describe, expect, it, vi } from 'vitest';
import { scriptRunner } from '../../src/macos/osascript.ts';
import { onMac, standInOsascript } from '../support/osascript.ts';
import { tempFolder } from '../support/product.ts';
import probe from './osascript-probe.jxa.js';

function setUp(timeoutMs = 20_000) {
  const mac = standInOsascript({ notes: { notes: [{ id: 'n1', body: '<div>First</div>' }] } });
  vi.stubEnv('PATH', mac.env.PATH);
  return { mac, notes: scriptRunner('Notes', probe, { timeoutMs }) };
}

const change = { id: 'n1', body: '<div>Second</div>' };
const failing = (code, message = '') => ({ code, message: expect.stringContaining(message) });

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(onMac)('the osascript runner', () => {
  it('carries any text, of any size, on stdin and never in the arguments', async () => {
    const { mac, notes } = setUp();
    const request = { text: `-e "); throw 1; // \\ ' \u2028 \0 🛒 \ud800`, long: 'é'.repeat(2_000_000) };
    expect(await notes.read('echo', request)).toEqual(request);
    await notes.read('echo', {});
    const [first, second] = mac.runs();
    expect(first.args).toEqual(second.args);
  });

  it('runs scripts without anything of Node', async () => {
    expect(await setUp().notes.read('globals', {})).toEqual([]);
  });

  it('runs one script at a time for an app, and carries on after a failure', async () => {
    const { mac, notes } = setUp();
    const results = await Promise.allSettled(['n1', 'gone', 'n1'].map((id) => notes.read('title', { id })));
    expect(results.map(({ value, reason }) => value ?? reason.code)).toEqual(['First', 'not_found', 'First']);
    const times = mac.runs().flatMap(({ began, ended }) => [began, ended]);
    expect(times).toEqual(times.toSorted());
  });

  it.each([
    [-1743, 'permission_denied', 'Privacy & Security > Automation'],
    [-1744, 'permission_denied', 'Privacy & Security > Automation'],
    [-1712, 'timeout', 'Close any dialog'],
    [-600, 'store_error', 'Open it'],
    [-10000, 'store_error', 'nothing was changed'],
  ])('explains error %i that comes before any change', async (number, code, remedy) => {
    const { mac, notes } = setUp();
    mac.disturb('notes', { number });
    await expect(notes.write('rewrite', change)).rejects.toMatchObject(failing(code, remedy));
    expect(mac.runs()).toHaveLength(number === -600 ? 2 : 1);
  });

  it('starts an app that is closed, and then writes once', async () => {
    const { mac, notes } = setUp();
    mac.close('notes');
    await notes.write('rewrite', change);
    expect(mac.state('notes').notes[0].body).toContain('Second');
    expect(mac.events('notes').filter((event) => event.startsWith('set'))).toHaveLength(1);
  });

  it('tries a read again when the app quit under it', async () => {
    const { mac, notes } = setUp();
    mac.disturb('notes', { number: -609, times: 1 });
    expect(await notes.read('title', { id: 'n1' })).toBe('First');
  });

  it.each([{ number: -1712 }, { number: -600 }, { number: -609 }, { waitMs: 60_000 }])(
    'calls the outcome unknown, and does not repeat, a write that ends with %o',
    async (fault) => {
      const { mac, notes } = setUp(3_000);
      mac.disturb('notes', { on: '^set', afterwards: true, ...fault });
      await expect(notes.write('rewrite', change)).rejects.toMatchObject(failing('outcome_unknown'));
      expect(mac.events('notes')).toEqual(['get note.name', 'set note.body']);
      expect(mac.state('notes').notes[0].body).toContain('Second');
    },
  );

  it('ends a read at the deadline', async () => {
    const { mac, notes } = setUp(2_000);
    mac.hang('notes');
    await expect(notes.read('title', { id: 'n1' })).rejects.toMatchObject(failing('timeout', '2000 ms'));
    expect(() => process.kill(mac.runs()[0].pid, 0)).toThrow('ESRCH');
  });

  it('says that it needs a Mac where there is no osascript', async () => {
    const { notes } = setUp();
    vi.stubEnv('PATH', tempFolder());
    await expect(notes.write('rewrite', change)).rejects.toMatchObject(failing('unsupported', 'needs macOS'));
  });
});
