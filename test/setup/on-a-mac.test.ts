/** What goes wrong in setting up on a Mac, with no error from macOS or the client. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtProject } from '../package/project.ts';
import { everyApp } from '../support/every-app.ts';
import { sampled } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { missing, onPath } from '../support/requires.ts';
import { converse, ENTER, START } from './terminal.ts';
import { CONFIGS, DATA, filesIn, NAME, newUser, start } from './user.ts';

const CLAUDE = '/Applications/Claude.app/Contents/MacOS/Claude';

describe('while Claude Desktop runs', () => {
  test('--yes is refused with the reason, and what would not be erased goes ahead', () => {
    const user = newUser();
    user.setRunning('/sbin/launchd', CLAUDE);
    const { status, stderr } = user.run('setup', 'claude-desktop', '--lists', 'Work', '--yes');
    expect([status, filesIn(user.home)]).toEqual([1, {}]);
    expect(stderr).toMatch(/Claude Desktop is running.*would erase this entry\. Quit it/);
    user.setup('claude-desktop', '--dry-run');
    user.setup('claude-desktop', '--config', user.path('other.json'));
    user.setup('cursor');

    user.setRunning('/usr/local/bin/claude', '/Applications/Claude.app/Contents/Helpers/chrome-native-host');
    user.setup('claude-desktop');
    user.setRunning(CLAUDE);
    expect(user.setup('claude-desktop', '--lists', 'Work')).toContain('settings.env');
  });

  test.skipIf(onMac || missing('script', onPath('script')))(
    'a person is asked until it has quit, and what it wrote on quitting is kept',
    async () => {
      const user = newUser();
      user.setRunning(CLAUDE);
      const quit = () => {
        user.setRunning();
        user.write(CONFIGS['claude-desktop'][0], { preferences: { menuBar: true } });
        return ENTER;
      };
      const questions = ['Which lists', 'Which calendars', 'Write it', 'Have you'].map((each) => [each, ENTER]);
      const { status } = await converse(user, 'claude-desktop', [...START, ...questions, ['● Yes', quit]]);
      expect(status).toBe(0);
      expect(JSON.parse(user.read(CONFIGS['claude-desktop'][0]))).toMatchObject({
        preferences: { menuBar: true },
        mcpServers: { [NAME]: {} },
      });
    },
  );
});

describe('from a clone', () => {
  function cloneIn(user, folder) {
    const root = user.path(`${folder}/project`);
    mkdirSync(dirname(root), { recursive: true });
    renameSync(builtProject(), root);
    const setup = (client) =>
      execFileSync(process.execPath, [join(root, 'dist/index.js'), 'setup', client, '--yes'], {
        env: user.env,
        encoding: 'utf8',
      });
    return { root, setup };
  }

  test.skipIf(onMac).each(sampled(['Documents/code', 'Library/Mobile Documents/com~apple~CloudDocs']))(
    'in %s, Claude Desktop gets a copy that works without the clone, with its SQLite addon',
    async (folder) => {
      const user = newUser();
      const { root, setup } = cloneIn(user, folder);
      expect(setup('claude-desktop')).toMatch(/may not let Claude Desktop read, so the command uses a copy/);
      setup('cursor');
      expect(user.entry('cursor').args).toEqual([join(root, 'dist/index.js')]);
      rmSync(root, { recursive: true });

      expect(readdirSync(user.path(`${DATA}/program/node_modules/${NAME}`))).not.toContain('src');
      const server = await start({ ...user.entry('claude-desktop'), env: everyApp().env }, user.home);
      expect(await server.canWrite()).toBe(true);
      expect((await server.call('contacts_read', { action: 'search' })).structuredContent?.total).toBe(1);
    },
  );

  test('in a folder whose name only begins like a protected one, nothing is copied', () => {
    const user = newUser();
    const { root, setup } = cloneIn(user, 'Documents of mine');
    setup('claude-desktop');
    expect(user.entry('claude-desktop').args).toEqual([join(root, 'dist/index.js')]);
  });
});
