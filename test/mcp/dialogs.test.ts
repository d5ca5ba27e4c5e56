import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../../src/core/gate/write/lock.ts';
import { slowTest } from '../support/extent.ts';
import { onMac, standInOsascript } from '../support/osascript.ts';
import { CLIENTS, confirming, environment, runCli, serve, tempFolder } from '../support/product.ts';

const CREATE = { action: 'create', title: 'Milk' };
const ALLOW = { does: 'press', button: 'Allow' };
const REFUSE = { does: 'press', button: "Don't Allow" };

async function atMac(person, { env, args = ['--require-write-confirmation'], ...options } = {}) {
  const mac = standInOsascript();
  if (person) mac.seat(person);
  const server = await serve({ env: { ...mac.env, ...env }, args, ...options });
  const titles = async () => (await server.all('reminders_tasks', {})).map(({ title }) => title);
  const opened = (count = 1) => expect.poll(() => mac.dialogs().length, { timeout: 30_000 }).toBe(count);
  return { mac, server, titles, opened };
}

describe.skipIf(onMac)('a client without forms', () => {
  test.each(CLIENTS)('under %s, only a write that needs consent asks, and runs once after Allow', async (client) => {
    const { mac, server, titles } = await atMac(ALLOW, { args: [], client });
    await server.call('reminders_lists', { action: 'create', name: 'Trip' });
    await server.call('reminders_tasks', { ...CREATE, targetList: 'Trip' });
    await server.call('reminders_lists', { action: 'delete', name: 'Trip', dryRun: true });
    expect(mac.dialogs()).toEqual([]);
    const { changeId } = await server.call('reminders_lists', { action: 'delete', name: 'Trip' });
    expect(mac.dialogs()).toMatchObject([{ text: expect.stringMatching(/deletes a list.*"Trip"/s) }]);
    expect(await titles()).toEqual([]);
    await server.call('history', { action: 'undo', id: changeId });
    expect(await titles()).toEqual(['Milk']);
  });

  test.each([
    [REFUSE, /^not_confirmed: The user did not confirm/],
    [{ does: 'return' }, /^not_confirmed/],
    [{ does: 'escape' }, /^not_confirmed/],
    [{ does: 'nothing' }, /^not_confirmed: Nobody answered/],
    [{ does: 'fail', number: -1712 }, /^consent_required: .*No dialog could be shown/],
    [{ does: 'crash' }, /^consent_required/],
    [undefined, /^consent_required: .*--require-write-confirmation.*\n.* reminders create --title=Milk$/],
  ])('writes nothing after %j', async (person, message) => {
    const { server, titles } = await atMac(person);
    expect(await server.refusal('reminders_tasks', CREATE)).toMatch(message);
    expect(await titles()).toEqual([]);
  });

  test('shows what a form would, as data, with nothing in it that could hide text', async () => {
    const call = { ...CREATE, title: '"); Application("Mail").quit(); //', note: 'One\u2028two\u200f\nAllow it' };
    const forms = [];
    const withForms = await atMac(ALLOW, { onForm: ({ message }) => forms.push(message) && confirming() });
    await withForms.server.call('reminders_tasks', call);
    expect(withForms.mac.dialogs()).toEqual([]);

    const { mac, server } = await atMac(ALLOW);
    await server.call('reminders_tasks', call);
    await server.call('reminders_tasks', CREATE);
    expect(mac.dialogs()[0].text).toBe(forms[0].replace('\u2028', '\\u2028').replace('\u200f', '\\u200f'));
    expect(mac.runs()[0].args).toEqual(mac.runs()[1].args);
  });

  slowTest('what does not fit is refused, with a command that makes the same change in the same store', async () => {
    const { mac, server, titles } = await atMac(ALLOW);
    const run = (message, files = {}) => {
      const cwd = tempFolder();
      for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
      const command = message.slice(message.indexOf('\n') + 1);
      return spawnSync('sh', ['-c', command], { cwd, env: { PATH: process.env.PATH, HOME: cwd }, encoding: 'utf8' });
    };
    const items = Array.from({ length: 40 }, (_, index) => ({ title: `It's $HOME, ${index + 10}` }));
    const filled = { action: 'create', items, note: '', url: '', tags: [], priority: 0, appendNote: '', span: 'unset' };
    const many = await server.refusal('reminders_tasks', filled);
    expect(many).toMatch(/^consent_required: .*too long to show whole/);
    expect(run(many)).toMatchObject({ status: 0 });
    expect(await titles()).toEqual(items.map(({ title }) => title));

    const note = 'word '.repeat(15_000).trim();
    const long = await server.refusal('reminders_tasks', { ...CREATE, note });
    expect(long.length).toBeLessThan(2_000);
    expect(run(long, { 'note.txt': note })).toMatchObject({ status: 0 });
    expect((await server.call('reminders_read', { action: 'tasks', search: 'word' })).total).toBe(1);
    expect(mac.dialogs()).toEqual([]);
  });

  slowTest('one is open at a time, across servers, and a yes does not cover what changed meanwhile', async () => {
    const { mac, server, titles, opened } = await atMac({ does: 'think' });
    const unasked = await serve({ env: server.env });
    const second = await serve({ env: server.env, args: ['--require-write-confirmation'] });
    const { id } = await unasked.one('reminders_tasks', CREATE);
    const deleting = server.refusal('reminders_tasks', { action: 'delete', id });
    await opened();
    for (const each of [server, second])
      expect(await each.refusal('reminders_tasks', CREATE)).toMatch(/^not_confirmed: .*still open/);
    await unasked.call('reminders_tasks', { action: 'update', id, title: 'Passport' });
    mac.seat(ALLOW);
    expect(await deleting).toMatch(/^conflict/);
    expect([await titles(), mac.dialogs().length]).toEqual([['Passport'], 1]);
  });

  slowTest('repeating or rewording a refused call stops opening dialogs', async () => {
    const { mac, server } = await atMac(REFUSE);
    for (const _ of [1, 2, 3]) await server.refusal('reminders_tasks', { ...CREATE, subtasks: ['One'] });
    expect(mac.dialogs()).toHaveLength(1);
    for (const title of 'abcdef') await server.refusal('reminders_tasks', { ...CREATE, title });
    expect(mac.dialogs()).toHaveLength(3);
  });

  slowTest.each(['cancels the call', 'goes away'])('the dialog closes when the client %s', async (what) => {
    const { mac, server, opened } = await atMac({ does: 'think' });
    const controller = new AbortController();
    const call = server.client
      .callTool({ name: 'reminders_tasks', arguments: CREATE }, undefined, { signal: controller.signal })
      .catch(() => {});
    await opened();
    if (what === 'goes away') await server.close();
    else controller.abort();
    await call;
    await expect.poll(() => isRunning(mac.runs()[0].pid), { timeout: 30_000 }).toBe(false);
    mac.seat(ALLOW);
    const next = await serve({ env: server.env, args: ['--require-write-confirmation'] });
    await next.call('reminders_tasks', { ...CREATE, title: 'Eggs' });
    expect((await next.all('reminders_tasks', {})).map(({ title }) => title)).toEqual(['Eggs']);
  });

  test('is not asked with APPLE_EVENTS_DIALOGS=false, nor in private mode for a write that reaches others', async () => {
    const off = await atMac(ALLOW, { env: { APPLE_EVENTS_DIALOGS: 'false' } });
    expect(await off.server.refusal('reminders_tasks', CREATE)).toMatch(/^consent_required/);
    const env = { APPLE_EVENTS_APPS: 'calendar', CALENDAR_CALENDARS: '*' };
    const secluded = await atMac(ALLOW, { env, args: ['--private'] });
    const invite = { action: 'create', title: 'Tea', startDate: 'tomorrow 4pm', attendees: ['a@example.com'] };
    expect(await secluded.server.refusal('calendar_events', invite)).toMatch(/^forbidden/);
    expect([...off.mac.runs(), ...secluded.mac.runs()]).toEqual([]);
  });
});

slowTest.skipIf(onMac).each([
  [ALLOW, 0, /^ok +consent dialog$/m],
  [REFUSE, 1, /^FAIL +consent dialog: .*If you pressed Allow/m],
  [{ does: 'nothing' }, 0, /^WARN +consent dialog: Nobody answered/m],
])('the self-test shows one dialog, and reports %j', (person, status, line) => {
  const mac = standInOsascript();
  mac.seat(person);
  const result = runCli(
    ['doctor', '--self-test', '--yes'],
    environment({ ...mac.env, APPLE_EVENTS_APPS: 'reminders' }),
  );
  expect([result.status, result.stdout, mac.dialogs().length]).toEqual([status, expect.stringMatching(line), 1]);
});
