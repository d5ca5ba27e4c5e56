/** Native tags and nesting, written by the generated shortcut under a stand-in that interprets it. */

import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { release, version } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { editStandin, readStandin } from '../support/helper.ts';
import { installStandIn } from '../support/osascript.ts';
import { bundle, environment, launch, runCli, serve } from '../support/product.ts';
import { LIVE } from '../support/reminders-store.mjs';
import { scriptedMac } from '../support/scripted.ts';
import { skips, TOOL, underEventKit } from './world.ts';

const PATIENT = { timeout: 20_000 };

async function newMac(quirks = {}, store = 'eventkit') {
  const mac = scriptedMac();
  const shortcuts = installStandIn('shortcuts', 'shortcuts.mjs', mac.env.PATH);
  const { PATH } = installStandIn('open', 'open.mjs', shortcuts.PATH);
  const env = environment({
    ...(store === 'eventkit' ? await underEventKit(mac) : mac.env),
    PATH,
    SHORTCUTS_STANDIN: shortcuts.folder,
  });
  const [library, paused] = ['library.json', 'paused'].map((name) => join(shortcuts.folder, name));
  writeFileSync(library, JSON.stringify({ shortcuts: [], quirks }));
  const editJson = (path, edit) => {
    const data = JSON.parse(readFileSync(path, 'utf8'));
    edit(data);
    writeFileSync(path, JSON.stringify(data));
  };
  const sync = () => store === 'eventkit' && mac.reminders.mirror(readStandin(env.EVENTKIT_STANDIN_DATA));
  return {
    ...mac,
    env,
    sync,
    runs: shortcuts.logged,
    editLibrary: (edit) => editJson(library, edit),
    editProof: (edit) => editJson(join(env.APPLE_EVENTS_HOME, 'native-tags/proof.json'), edit),
    setQuirks: (all) => editJson(library, (data) => Object.assign(data, { quirks: all })),
    untilPaused: () => vi.waitFor(() => expect(existsSync(paused)).toBe(true), PATIENT),
    resume: () => rmSync(paused, { force: true }),
    setUp: (more) => runCli(['setup', 'native-tags', '--yes', '--json'], { ...env, ...more }),
    /** Each tag and parent in the database, as in `Milk #shop` and `Tent < Trip`. */
    structure() {
      sync();
      const live = `SELECT * FROM ZREMCDREMINDER WHERE ${LIVE}`;
      return mac.reminders
        .all(
          `SELECT r.ZTITLE || ' #' || h.ZNAME AS text FROM (${live}) r JOIN (SELECT * FROM ZREMCDOBJECT WHERE ${LIVE}) o
             ON o.ZREMINDER3 = r.Z_PK JOIN ZREMCDHASHTAGLABEL h ON h.Z_PK = o.ZHASHTAGLABEL
           UNION ALL SELECT r.ZTITLE || ' < ' || p.ZTITLE FROM (${live}) r JOIN (${live}) p ON p.Z_PK = r.ZPARENTREMINDER`,
        )
        .map(({ text }) => text)
        .sort();
    },
    /** Adds a reminder as the Reminders app would. */
    add(title, { list = mac.list, ...columns } = {}) {
      const id = mac.reminders.addReminder(list, title, columns);
      editStandin(env.EVENTKIT_STANDIN_DATA, (data) => data.reminders.push({ id, calendar: list, title }));
      return id;
    },
    retitle: (id, title) =>
      editStandin(env.EVENTKIT_STANDIN_DATA, (data) =>
        Object.assign(
          data.reminders.find((each) => each.id === id),
          { title },
        ),
      ),
  };
}

describe.skipIf(skips.eventkit)('native tags, once set up', () => {
  let mac;
  let server;
  const update = (id, input) => server.call(TOOL, { action: 'update', id, ...input });
  const refusal = (id, input) => server.refusal(TOOL, { action: 'update', id, ...input });
  const undo = ({ changeId }) => server.call('history', { action: 'undo', id: changeId });
  const create = { action: 'create', targetList: 'Reminders' };

  beforeAll(async () => {
    mac = await newMac();
    const { stdout, stderr } = mac.setUp({ REMINDERS_LISTS: 'Reminders' });
    expect(stderr).toMatch(/^Native tags need Full Disk Access/);
    expect(JSON.parse(stdout)).toEqual({ setsTags: true, clearsTags: true, nests: true });
    expect(readStandin(mac.env.EVENTKIT_STANDIN_DATA).calendars.map(({ title }) => title)).toEqual(['Reminders']);
    server = await launch({ env: mac.env });
  }, 90_000);
  beforeEach(() => {
    mac.setQuirks({});
    editStandin(mac.env.EVENTKIT_STANDIN_DATA, (data) => data.reminders.splice(0));
    mac.sync();
  });
  afterAll(() => server?.close());

  test('the shortcut and the record of its self-test are as 0.2.0 left them, so nobody sets them up again', async () => {
    const [{ id, name }] = JSON.parse(readFileSync(join(mac.env.SHORTCUTS_STANDIN, 'library.json'))).shortcuts;
    const system = createHash('sha256')
      .update(JSON.stringify([release(), version()]))
      .digest('hex')
      .slice(0, 16);
    const abilities = { setsTags: true, clearsTags: true, nests: true };
    const stored = { system, shortcutName: 'apple-events-mcp tags 9d44f2', shortcutId: id, abilities };
    expect(name).toBe(stored.shortcutName);
    writeFileSync(join(mac.env.APPLE_EVENTS_HOME, 'native-tags/proof.json'), JSON.stringify(stored));
    await update(mac.add('Milk'), { tags: ['kept'] });
    expect(mac.structure()).toEqual(['Milk #kept']);
  });

  test('tags are set, added to, cleared and undone, and the notes stay as they are', async () => {
    const milk = mac.add('Milk "2%" \\ $x', { tags: ['Shop'] });
    const preview = await update(milk, { addTags: ['today'], dryRun: true });
    expect(preview.records[0].after.tags).toEqual(['shop', 'today']);
    const added = await update(milk, { addTags: ['#today', 'SHOP'], title: 'Milk' });
    expect(added.records[0]).toMatchObject({ title: 'Milk', tags: ['shop', 'today'] });
    expect(added.records[0].notes).toBeUndefined();
    expect(mac.structure()).toEqual(['Milk #Shop', 'Milk #today']);
    const cleared = await update(milk, { clear: ['tags'] });
    expect(mac.structure()).toEqual([]);
    await undo(cleared);
    await undo(added);
    expect(mac.structure()).toEqual(['Milk "2%" \\ $x #Shop']);
  });

  test('a new reminder is tagged and nested beside its twin, and an update nests for good', async () => {
    const [trip, stove] = [mac.add('Trip'), mac.add('Stove'), mac.add('Tent')];
    const made = await server.one(TOOL, { action: 'create', title: 'Tent', tags: ['camp'], parentId: trip });
    expect(made).toMatchObject({ title: 'Tent', tags: ['camp'], parentId: expect.any(String) });
    expect(mac.structure()).toEqual(['Tent #camp', 'Tent < Trip']);
    expect((await update(stove, { parentId: trip, dryRun: true })).warnings.join()).toContain('Undo cannot unnest');
    expect(await refusal(stove, { parentId: made.id })).toContain('a subtask itself');
    expect(await refusal(trip, { parentId: stove })).toContain('subtasks of its own');
    await update(stove, { parentId: trip });
    expect(mac.structure()).toContain('Stove < Trip');
  });

  slowTest('a reminder that was just made or renamed is found, although the database and Shortcuts lag', async () => {
    const [milk, eggs] = [mac.add('Milk'), mac.add('Eggs')];
    mac.retitle(milk, 'Cream');
    mac.retitle(eggs, 'Milk');
    await update(milk, { tags: ['dairy'] });
    mac.setQuirks({ lagMs: 1_500 });
    const trip = await server.one(TOOL, { ...create, title: 'Trip', tags: ['camp'] });
    await server.call(TOOL, { action: 'create', title: 'Tent', parentId: trip.id });
    expect(mac.structure()).toEqual(['Cream #dairy', 'Tent < Trip', 'Trip #camp']);
  });

  slowTest('a deleted reminder comes back with its tags, even beside a twin', async () => {
    const [milk] = [mac.add('Milk', { tags: ['Shop'] }), mac.add('Milk')];
    const deleted = await server.call(TOOL, { action: 'delete', id: milk });
    expect([deleted.warnings, mac.structure()]).toEqual([undefined, []]);
    await undo(deleted);
    expect(mac.structure()).toEqual(['Milk #Shop']);
  });

  slowTest('a deleted list comes back with its tags, and earlier changes to them can still be undone', async () => {
    const list = await server.one('reminders_lists', { action: 'create', name: 'Camp' });
    const made = await server.call(TOOL, { action: 'create', title: 'Tent', tags: ['a'], targetList: 'Camp' });
    const added = await update(made.records[0].id, { addTags: ['b'] });
    const consenting = await serve({ env: mac.env, args: ['--allow=delete-lists'] });
    await undo(await consenting.call('reminders_lists', { action: 'delete', id: list.id }));
    expect(mac.structure()).toEqual(['Tent #a', 'Tent #b']);
    await undo(added);
    expect(mac.structure()).toEqual(['Tent #a']);
    await undo(await undo(made));
    expect(mac.structure()).toEqual(['Tent #a']);
  });

  slowTest(
    "doctor's self-test then tries a subtask too",
    () => {
      const { stdout } = runCli(['doctor', '--self-test', '--yes'], { ...mac.env, APPLE_EVENTS_APPS: 'reminders' });
      expect(stdout).toMatch(/^ok +reminders, a subtask is deleted with its parent.*No failure/ms);
    },
    90_000,
  );

  slowTest('a twin, or a hidden list of the same name, refuses the whole call before anything runs', async () => {
    const [eggs, milk] = [mac.add('Eggs'), mac.add('Café'), mac.add(' cafe', { ZCOMPLETED: 1 })];
    const { length } = mac.runs();
    expect(await server.refusal(TOOL, { action: 'update', ids: [eggs, milk], tags: ['a'] })).toMatch(
      /^ambiguous: Item 2/,
    );
    const hidden = mac.reminders.addList('Reminders');
    const narrow = await serve({ env: { ...mac.env, REMINDERS_LISTS: mac.list } });
    const said = () => narrow.refusal(TOOL, { action: 'update', id: eggs, tags: ['a'] });
    const withoutTwin = await said();
    mac.reminders.addReminder(hidden, 'Eggs');
    expect(await said()).toBe(withoutTwin);
    mac.reminders.set('ZREMCDBASELIST', hidden, { ZMARKEDFORDELETION: 1 });
    expect(mac.runs()).toHaveLength(length);
  });

  slowTest.each([
    ['another takes its title', 0, 'Milk'],
    ['it is renamed', 1, 'Cream'],
  ])('nothing is touched when, during the run, %s', async (_, renamed, title) => {
    const ids = [mac.add('Eggs'), mac.add('Milk')];
    mac.setQuirks({ pausesAt: 'start' });
    const said = refusal(ids[1], { tags: ['shop'] });
    await mac.untilPaused();
    mac.retitle(ids[renamed], title);
    mac.resume();
    expect(await said).toMatch(/^conflict: /);
    expect(mac.structure()).toEqual([]);
  });

  slowTest.each(['start', 'afterEdit'])(
    'a kill at %s leaves no marker after the next start, and can be undone',
    async (pausesAt) => {
      mac.setQuirks({ pausesAt });
      const doomed = await serve({ env: mac.env });
      const call = doomed.raw(TOOL, { ...create, title: 'Milk', tags: ['shop'] }).catch(() => {});
      await mac.untilPaused();
      process.kill(doomed.pid, 'SIGKILL');
      await call;
      const titles = () => readStandin(mac.env.EVENTKIT_STANDIN_DATA).reminders.map(({ title }) => title);
      expect(titles()).toEqual([expect.stringMatching(/^Milk \(being saved/)]);
      process.kill(mac.runs().at(-1).pid, 'SIGKILL');
      mac.resume();
      expect(JSON.parse(runCli(['reminders', 'read', '--json'], mac.env).stdout).records).toMatchObject([
        { title: 'Milk' },
      ]);
      expect(titles()).toEqual(['Milk']);
      const [change] = (await server.call('history', { action: 'read' })).records;
      await undo({ changeId: change.id });
      expect(titles()).toEqual([]);
    },
  );

  slowTest('a run that times out is not repeated, and can be undone when it lands late', async () => {
    const milk = mac.add('Milk', { tags: ['old'] });
    const hasty = await serve({ env: { ...mac.env, EVENTKIT_CLI_TIMEOUT_MS: '2500' } });
    mac.setQuirks({ pausesAt: 'start' });
    const { length } = mac.runs();
    expect(await hasty.refusal(TOOL, { action: 'update', id: milk, tags: ['new'] })).toMatch(/^outcome_unknown: /);
    const [{ id, input }, ...others] = mac.runs().slice(length);
    expect(others).toEqual([]);
    mac.resume();
    mac.setQuirks({});
    spawnSync('shortcuts', ['run', id, '--output-path', join(mac.library, 'late.txt')], { env: mac.env, input });
    expect(mac.structure()).toEqual(['Milk #new']);
    const [change] = (await server.call('history', { action: 'read' })).records;
    await undo({ changeId: change.id });
    expect(mac.structure()).toEqual(['Milk #old']);
  });

  slowTest('a run that is no longer authorised is not taken for a success', async () => {
    mac.editLibrary(({ shortcuts }) => Object.assign(shortcuts[0], { isAuthorised: false }));
    const hasty = await serve({ env: { ...mac.env, EVENTKIT_CLI_TIMEOUT_MS: '2500' } });
    expect(await hasty.refusal(TOOL, { ...create, title: 'Milk', tags: ['shop'] })).toMatch(
      /Not saved: tags\. .*setup native-tags/,
    );
    expect(await hasty.all(TOOL, {})).toMatchObject([{ title: 'Milk' }]);
    mac.editLibrary(({ shortcuts }) => Object.assign(shortcuts[0], { isAuthorised: true }));
  });

  slowTest('another shortcut or another macOS turns it off, and doctor says so', async () => {
    const doctor = () => runCli(['doctor'], mac.env).stdout;
    expect(doctor()).toContain('Setting tags is on');
    mac.editLibrary(({ shortcuts }) => Object.assign(shortcuts[0], { id: mac.list }));
    expect(doctor()).toMatch(/deleted,\s+renamed\s+or\s+replaced/);
    mac.editProof((proof) => Object.assign(proof, { system: 'older' }));
    const later = await serve({ env: mac.env });
    const made = await later.call(TOOL, { ...create, title: 'Milk', tags: ['shop'] });
    expect(made.records[0].notes).toBe('[#shop]');
    expect(made.warnings.join()).toContain('macOS has changed');
    expect(await later.refusal(TOOL, { ...create, title: 'Oat', parentId: made.records[0].id })).toContain(
      'setup native-tags',
    );
  });
});

describe.skipIf(skips.eventkit)('the self-test', () => {
  const HASTY = { EVENTKIT_CLI_TIMEOUT_MS: '2500' };

  slowTest(
    'turns on only what this Mac does',
    async () => {
      const mac = await newMac({ ignoresNesting: true, ignoresRemove: true });
      expect(JSON.parse(mac.setUp(HASTY).stdout)).toEqual({ setsTags: true, clearsTags: false, nests: false });
      const [milk, eggs] = [mac.add('Milk'), mac.add('Eggs')];
      const server = await serve({ env: mac.env });
      const tagged = await server.call(TOOL, { action: 'update', id: milk, tags: ['shop'] });
      expect(tagged.warnings.join()).toContain('cannot be undone');
      for (const [tool, input] of [
        [TOOL, { action: 'update', id: milk, parentId: eggs }],
        [TOOL, { action: 'update', id: milk, removeTags: ['shop'] }],
        ['history', { action: 'undo', id: tagged.changeId }],
      ])
        expect(await server.refusal(tool, input)).toContain('did not pass the self-test');
      expect(mac.structure()).toEqual(['Milk #shop']);
    },
    90_000,
  );

  slowTest(
    "leaves the user's reminders alone where Find ignores the list, and waits for Shortcuts to catch up",
    async () => {
      const mac = await newMac({ ignoresList: true, lagMs: 1_500 });
      for (const title of ['Nobody', 'Target']) mac.add(title);
      expect([mac.setUp(HASTY).status, mac.structure()]).toEqual([0, []]);
    },
    90_000,
  );

  slowTest(
    'removes its list after Ctrl-C',
    async () => {
      const mac = await newMac({ pausesAt: 'start' });
      const child = spawn(process.execPath, [bundle, 'setup', 'native-tags', '--yes'], {
        env: mac.env,
        detached: true,
      });
      const closed = once(child, 'close');
      await mac.untilPaused();
      process.kill(-child.pid, 'SIGINT');
      expect((await closed)[0]).toBe(1);
      expect(readStandin(mac.env.EVENTKIT_STANDIN_DATA).calendars.map(({ title }) => title)).toEqual(['Reminders']);
    },
    90_000,
  );

  slowTest('changes nothing without a yes, on a dry run or when read-only, and says why signing failed', async () => {
    const mac = await newMac({ isSignedOut: true });
    const setUp = (...args) => runCli(['setup', 'native-tags', '--yes', ...args], mac.env);
    expect(setUp('--dry-run')).toMatchObject({ status: 0, stdout: 'Nothing was changed.\n' });
    expect(setUp('--read-only').stderr).toMatch(/^forbidden: .*read-only/);
    expect(runCli(['setup', 'native-tags'], mac.env).stderr).toContain('add --yes');
    expect(mac.setUp()).toMatchObject({ status: 1, stderr: expect.stringContaining('signed in to iCloud') });
    expect(existsSync(join(mac.env.APPLE_EVENTS_HOME, 'native-tags/proof.json'))).toBe(false);
  });
});

slowTest.skipIf(skips.scripted)(
  'the scripted store tags and nests too, and undoes a delete',
  async () => {
    const mac = await newMac({}, 'scripted');
    expect(JSON.parse(mac.setUp().stdout)).toEqual({ setsTags: true, clearsTags: true, nests: true });
    const server = await serve({ env: mac.env });
    const trip = await server.one(TOOL, { action: 'create', title: 'Trip', tags: ['camp'], targetList: 'Reminders' });
    const tent = await server.one(TOOL, { action: 'create', title: 'Tent', parentId: trip.id });
    await server.call(TOOL, { action: 'update', id: tent.id, tags: ['buy'], title: 'Big tent' });
    expect(mac.structure()).toEqual(['Big tent #buy', 'Big tent < Trip', 'Trip #camp']);
    const { changeId } = await server.call(TOOL, { action: 'delete', id: trip.id });
    await server.call('history', { action: 'undo', id: changeId });
    expect(mac.structure()).toEqual(['Big tent #buy', 'Trip #camp']);
  },
  90_000,
);
