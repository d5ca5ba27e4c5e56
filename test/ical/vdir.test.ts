import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { build } from 'rolldown';
import { describe, expect, it } from 'vitest';
import { VdirBackend } from '../../src/stores/vdir/backend.ts';
import { slowTest } from '../support/extent.ts';
import { projectRoot } from '../support/requires.ts';
import { agenda, calendar, open, ownStore, scratchFolder, titles, vdir, vevent, vtodo, YEAR_2027 } from './support.ts';

const todo = (uid, title = uid) => calendar(vtodo(`UID:${uid}`, `SUMMARY:${title}`));
const event = (uid, ...lines) => calendar(vevent(`UID:${uid}`, `SUMMARY:${uid}`, 'DTSTART:20270104T170000Z', lines));
const ids = async (store) => (await store.collections()).visible.map(({ id }) => id).sort();
const NEW = { title: 'New', priority: 0, isCompleted: false };

describe('the root', () => {
  it('is made on first use, for the user alone, with a list and a calendar', async () => {
    const { root, reminders, events } = ownStore();
    expect(existsSync(root)).toBe(false);
    expect((await reminders.collections()).visible).toMatchObject([
      { title: 'Reminders', isDefault: true, writable: true },
    ]);
    expect((await events.collections()).visible).toMatchObject([{ title: 'Calendar', isDefault: true }]);
    expect(statSync(root).mode & 0o777).toBe(0o700);
  });

  slowTest('is made once when several processes start together', async () => {
    const folder = scratchFolder();
    const dir = join(folder, 'built');
    await build({
      input: join(projectRoot, 'src/stores/vdir/index.ts'),
      platform: 'node',
      output: { dir, entryFileNames: 'store.mjs', chunkFileNames: '[hash].mjs' },
    });
    const script = `const { openVdirReminders } = await import('./built/store.mjs');
      while (Date.now() < ${Date.now() + 700});
      await openVdirReminders({}, { root: 'home/store', ownsRoot: true })
        .create({ collectionId: 'default-list', title: 'x' });`;
    await Promise.all(
      [1, 2, 3, 4].map(() => execa(process.execPath, ['--input-type=module', '-e', script], { cwd: folder })),
    );
    expect(readdirSync(join(folder, 'home'))).toEqual(['store']);
    expect(await titles(open(join(folder, 'home/store')).reminders)).toHaveLength(4);
  });

  it('is an error when it is missing and not ours, or vanishes', async () => {
    await expect(titles(open(join(scratchFolder(), 'typo')).reminders)).rejects.toThrow('does not exist');
    const { root, reminders, events } = ownStore();
    await titles(reminders);
    rmSync(root, { recursive: true });
    await expect(titles(reminders)).rejects.toThrow('has gone');
    await expect(agenda(events)).rejects.toThrow('has gone');
  });
});

describe('folders', () => {
  const files = {
    'e/1.ics': event('e1'),
    't/1.ics': todo('t1'),
    'mixed/1.ics': event('e2'),
    'mixed/2.ics': todo('t2'),
    'empty/color': '#aabbccff\n',
  };

  it('are what they hold, unless we made them', async () => {
    const { reminders, events } = vdir(files);
    expect([await ids(reminders), await ids(events)]).toEqual([
      ['empty', 'mixed', 't'],
      ['e', 'empty', 'mixed'],
    ]);
    const made = await reminders.createCollection({ title: '../🛒 a/b', color: '#112233' }, '../outside');
    expect(made).toMatchObject({ id: expect.stringMatching(/^\w+$/), title: '../🛒 a/b', color: '#112233' });
    expect(await ids(events)).not.toContain(made.id);
    expect(await reminders.updateCollection('empty', { title: 'Named' })).toMatchObject({
      title: 'Named',
      color: '#AABBCC',
    });
    expect(await reminders.updateCollection('empty', { color: null })).not.toHaveProperty('color');
  });

  it('stay lists after their last reminder', async () => {
    const { reminders } = vdir(files);
    await reminders.delete('t2');
    expect(await ids(reminders)).toContain('mixed');
  });

  it('lose only their own kind when deleted, and get their id back', async () => {
    const { reminders, events, names, root } = vdir({ ...files, 't/notes.txt': 'mine' });
    for (const id of ['mixed', 't', 'empty']) await reminders.deleteCollection(id);
    expect([await ids(reminders), await ids(events)]).toEqual([[], ['e', 'mixed']]);
    expect(await agenda(events)).toHaveLength(2);
    expect([names('t'), existsSync(join(root, 'empty'))]).toEqual([['components', 'notes.txt'], false]);
    for (const id of ['mixed', 't', 'empty']) await reminders.createCollection({ title: id }, id);
    expect([await ids(reminders), await ids(events)]).toEqual([
      ['empty', 'mixed', 't'],
      ['e', 'mixed'],
    ]);
  });

  it('are what they hold as well as what they are marked as', async () => {
    const { reminders, events, write } = vdir({ 't/components': 'VTODO', 'e/components': 'VEVENT', 't/junk.ics': '?' });
    expect([await ids(reminders), await ids(events)]).toEqual([['t'], ['e']]);
    expect((await events.find({ from: 0, to: 1 })).warnings).toEqual([]);
    write('e/1.ics', todo('dropped'));
    write('t/1.ics', calendar(vevent('UID:x', 'SUMMARY:Dropped', 'DTSTART;VALUE=DATE:20270310')));
    expect([await titles(reminders), await agenda(events)]).toEqual([['dropped'], ['03-10 Dropped']]);
    await reminders.delete('dropped');
    expect([await ids(reminders), await ids(events)]).toEqual([
      ['e', 't'],
      ['e', 't'],
    ]);
  });

  it('are not deleted while they hold a file that cannot be read', async () => {
    const { reminders, names } = vdir({ 't/1.ics': todo('t1'), 't/2.ics': 'BEGIN:VCALENDAR' });
    await expect(reminders.deleteCollection('t')).rejects.toThrow('t/2.ics');
    expect(names('t')).toEqual(['1.ics', '2.ics']);
  });

  it('refuse writes when read-only', async () => {
    const { reminders, root } = vdir(files);
    chmodSync(join(root, 't'), 0o555);
    expect((await reminders.collections()).visible.find(({ id }) => id === 't').writable).toBe(false);
    const writes = [
      () => reminders.delete('t1'),
      () => reminders.update('t2', { collectionId: 't' }),
      () => reminders.create({ ...NEW, collectionId: 't' }),
    ];
    for (const write of writes) await expect(write()).rejects.toMatchObject({ code: 'read_only' });
    chmodSync(join(root, 't'), 0o755);
  });

  it('fail only the reads that cover them when they cannot be read', async () => {
    const { reminders, root } = vdir(files);
    chmodSync(root, 0o755);
    chmodSync(join(root, 't'), 0o000);
    // The superuser can read anything.
    const user = process.geteuid();
    if (user === 0) process.seteuid(65_534);
    const { visible } = await reminders.collections();
    const other = visible.find(({ id }) => id !== 't').id;
    const finds = [undefined, 't', other].map((collectionId) =>
      reminders.find({ includeCompleted: true, collectionId }),
    );
    const found = await Promise.allSettled(finds).finally(() => process.seteuid(user));
    chmodSync(join(root, 't'), 0o755);
    const refused = { reason: { code: 'store_error', message: expect.stringContaining('"t"') } };
    expect(found).toMatchObject([refused, refused, { value: { rows: [{ id: 't2' }], warnings: [] } }]);
    expect(await reminders.find({ includeCompleted: true })).toMatchObject({ rows: { length: 2 }, warnings: [] });
  });

  it('do not exist outside the allowlist', async () => {
    const { reminders } = vdir(
      { 'a/1.ics': todo('one'), 'b/1.ics': todo('one'), 'b/2.ics': todo('two'), 'b/3.ics': 'rubbish' },
      { allowlist: ['a'] },
    );
    expect(await reminders.find({ includeCompleted: true })).toMatchObject({ rows: [{ id: 'one' }], warnings: [] });
    expect([await reminders.get(['two']), await reminders.snapshot({ id: 'two' })]).toEqual([[], undefined]);
    const calls = [
      () => reminders.delete('two'),
      () => reminders.contents('b'),
      () => reminders.deleteCollection('b'),
      () => reminders.update('one', { collectionId: 'b' }),
    ];
    for (const call of calls) await expect(call()).rejects.toMatchObject({ code: 'not_found' });
  });
});

describe('ids', () => {
  it('tell apart items with one UID, and outlast the twin', async () => {
    const { reminders, root } = vdir({ 'a/1.ics': todo('u', 'A'), 'b/1.ics': todo('u', 'B') });
    const { rows } = await reminders.find({ includeCompleted: true });
    const idOf = (title) => rows.find((row) => row.title === title).id;
    const before = await reminders.snapshot({ id: idOf('A') });
    await reminders.delete(idOf('A'));
    expect(await open(root).reminders.get([idOf('A'), idOf('B')])).toMatchObject([{ id: idOf('B'), title: 'B' }]);
    expect((await reminders.restore(before)).ref.id).toBe(idOf('A'));
    const { reminder } = await reminders.update(idOf('A'), { collectionId: 'b' });
    expect(await reminders.get([reminder.id, idOf('B')])).toMatchObject([
      { title: 'A', collectionId: 'b' },
      { title: 'B' },
    ]);
  });

  it.each([[[]], [['UID:same']]])('are stable for items in one file with the UID line %j', async (uid) => {
    const { reminders, root } = vdir({
      'a/1.ics': calendar(...['A', 'B', 'C'].map((title) => vtodo(uid, `SUMMARY:${title}`))),
    });
    const [a, b, c] = await reminders.contents('a');
    await reminders.delete(a);
    await reminders.update(b, { title: 'Renamed' });
    expect(await open(root).reminders.get([a, b, c])).toMatchObject([
      { id: b, title: 'Renamed' },
      { id: c, title: 'C' },
    ]);
  });
});

describe.each([1, 250])('outside changes to a folder of %i files', (count) => {
  const files = Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`a/${index}.ics`, todo(`u${index}`, 'old')]),
  );
  const changed = async (reminders) => (await titles(reminders)).filter((title) => title !== 'old');

  it('show in the very next call', async () => {
    const { reminders, write, root } = vdir(files);
    for (let round = 10; round < 40; round++) {
      write('a/next.tmp', todo('x', `v${round}`));
      renameSync(join(root, 'a/next.tmp'), join(root, 'a/x.ics'));
      expect(await changed(reminders)).toEqual([`v${round}`]);
      if (round % 3 > 0) continue;
      await reminders.update('u0', { priority: round % 9 });
      rmSync(join(root, 'a/x.ics'));
      expect(await changed(reminders)).toEqual([]);
    }
  });

  it('show in the very next call if made in place, and through a link', async () => {
    const { reminders, write, root } = vdir({
      ...files,
      '.real/soft': todo('s', 'old'),
      '.real/hard': todo('h', 'old'),
    });
    symlinkSync('../.real/soft', join(root, 'a/soft.ics'));
    linkSync(join(root, '.real/hard'), join(root, 'a/hard.ics'));
    await setTimeout(50);
    await titles(reminders);
    for (const [path, uid] of [
      ['a/0.ics', 'u0'],
      ['.real/soft', 's'],
      ['.real/hard', 'h'],
    ])
      write(path, todo(uid, 'new'));
    // On macOS a change event takes a moment.
    if (process.platform === 'darwin') await setTimeout(2_500);
    await reminders.collections();
    expect(await changed(reminders)).toEqual(['new', 'new', 'new']);
  });
});

describe('a write', () => {
  it("keeps the file's name, mode, link and foreign bytes, and stamps the item", async () => {
    const latin1 = Buffer.from(calendar(vtodo('UID:t', 'X-NOTE:caf\xe9', 'SEQUENCE:4')), 'latin1');
    const { reminders, root, names } = vdir({ 'a/displayname': 'A', '.real/t': latin1 });
    symlinkSync('../.real/t', join(root, 'a/Odd name.ICS'));
    chmodSync(join(root, '.real/t'), 0o640);
    const { reminder } = await reminders.update('t', { title: 'New' });
    expect(Math.abs(Date.now() - reminder.modifiedAt)).toBeLessThan(30_000);
    expect(names('a')).toEqual(['Odd name.ICS', 'displayname']);
    expect(lstatSync(join(root, 'a/Odd name.ICS')).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, '.real/t')).mode & 0o777).toBe(0o640);
    expect(readFileSync(join(root, '.real/t'), 'latin1')).toContain('X-NOTE:caf\xe9\r\nSEQUENCE:5\r\n');
    expect((await reminders.find({ includeCompleted: true })).warnings).toEqual([
      expect.stringContaining('not in UTF-8'),
    ]);
  });

  it('gives way to a change made since it read the file', async () => {
    const { root, write, read, names } = vdir({ 'a/t.ics': todo('t', 'one') });
    const backend = new VdirBackend({ root, ownsRoot: false });
    const seen = await backend.read({ collectionId: 'a', name: 't.ics' });
    write('a/t.ics', todo('t', 'two'));
    const writes = [
      backend.put(seen, 'x', seen),
      backend.put(seen, 'x'),
      backend.remove(seen),
      backend.move(seen, { ...seen, name: 'u.ics' }),
    ];
    expect((await Promise.allSettled(writes)).map(({ reason }) => reason.code)).toEqual(Array(4).fill('conflict'));
    expect([names('a'), read('a/t.ics')]).toEqual([['t.ics'], todo('t', 'two')]);
  });
});

describe('reading', () => {
  it.each([
    ['an empty file', '', 'not iCalendar'],
    ['a cut file', event('bad').slice(0, -30), 'stops before'],
    ['30 February', calendar(vevent('UID:bad', 'DTSTART:20270230T100000Z')), 'not a date'],
    ['no start', calendar(vevent('UID:bad')), 'no start'],
    ['a rule with no frequency', event('bad', 'RRULE:COUNT=3'), 'not valid'],
    ['a rule for every second', event('bad', 'RRULE:FREQ=SECONDLY'), 'too many'],
    ['a length past the end of time', event('bad', 'DURATION:P999999999999D'), 'out of range'],
    ['deep nesting', 'BEGIN:X\n'.repeat(100_000), 'nested'],
  ])('%s costs that item alone', async (_, content, reason) => {
    const { rows, warnings } = await vdir({ 'a/good.ics': event('good'), 'a/bad.ics': content }).events.find(YEAR_2027);
    expect(rows).toMatchObject([{ id: 'good' }]);
    expect(warnings).toEqual([expect.stringMatching(new RegExp(`"a/bad.ics".*${reason}`))]);
  });

  it.each([
    [event('odd', 'RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'), 'fits no date'],
    [calendar(vevent('UID:odd', 'DTSTART;TZID=Mars/Olympus:20270104T170000')), '"Mars/Olympus" is unknown'],
  ])('says what is doubtful about an item that it shows', async (content, reason) => {
    const found = await vdir({ 'a/odd.ics': content }).events.find(YEAR_2027);
    expect(found).toMatchObject({ rows: [{ id: 'odd' }], warnings: [expect.stringContaining(reason)] });
  });

  const lines = vevent(
    'UID:e',
    'SUMMARY:Café',
    `DTSTART;TZID=America/New_York:20270313T090000`,
    'RRULE:FREQ=DAILY;COUNT=2',
  );
  const clean = calendar(lines);
  it.each([
    ['a byte-order mark', `\uFEFF${clean}`],
    ['LF', clean.replaceAll('\r\n', '\n')],
    ['CR', clean.replaceAll('\r\n', '\r')],
    ['blank lines', `\n${clean.replaceAll('\r\n', '\r\n\r\n')}`],
    ['lower-case names', clean.replace(/^(BEGIN|END|RRULE).*|^[A-Z;]+/gm, (name) => name.toLowerCase())],
    ['a Windows zone', clean.replace('America/New_York', '"Eastern Standard Time"')],
    ['a prefixed zone', clean.replace('America/', '/mozilla.org/20050126_1/America/')],
    ['no VCALENDAR and no last line end', lines.join('\n')],
    ['a fold inside a letter', Buffer.from(clean.replace('é', '\xc3\r\n \xa9'), 'latin1')],
  ])('a file with %s reads and edits like a clean one', async (_, content) => {
    const { events } = vdir({ 'a/e.ics': content });
    const { rows, warnings } = await events.find(YEAR_2027);
    expect([await agenda(events), warnings]).toEqual([['03-13T09:00 Café', '03-14T09:00 Café'], []]);
    await events.update(rows[1], { title: 'Tea' });
    expect(await agenda(events)).toEqual(['03-13T09:00 Café', '03-14T09:00 Tea']);
  });
});
