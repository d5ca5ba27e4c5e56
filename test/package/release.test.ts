/** The release scripts, with stand-ins for Apple's tools, and the bundle that they make. */

import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../manifest.json';
import { version } from '../../package.json';
import server from '../../server.json';
import { VARIABLE_NAMES } from '../../src/apps/definitions.ts';
import { NAME, newUser, SETTINGS, start } from '../setup/user.ts';
import { tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';
import { builtProject, install } from './project.ts';

const BUNDLE = `${NAME}-${version}.mcpb`;
const SECRETS = {
  APPLE_SIGNING_IDENTITY: 'Developer ID Application',
  APPLE_NOTARY_KEY_FILE: 'key.p8',
  APPLE_NOTARY_KEY_ID: 'key-id',
  APPLE_NOTARY_ISSUER: 'issuer',
};
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Each tool leaves its mark in the file that it makes, so the helper tells what was done to it. */
function release(variables, verdict = 'Accepted') {
  const [root, tools] = [builtProject(), tempFolder()];
  const bodies = {
    'xcode-select': `echo '${tools}'`,
    'usr/bin/swiftc': 'exit 1',
    xcrun: `if [ "$1" = notarytool ]; then test -f "$3" && echo '{"id":"job","status":"${verdict}"}'; exit; fi
      for word; do case $word in *-apple-macos*) target=$word;; esac; done; echo $target >"$word"`,
    lipo: 'test "$1 $4" = "-create -output" && cat "$2" "$3" >"$5" && chmod +x "$5"',
    codesign:
      'for file; do :; done; test -x "$file" && { [ "$1" = --verify ] || echo "$@" | sed "s| /.*||" >>"$file"; }',
    arch: 'shift; exec "$@"',
    ditto: 'cp "$3" "$4"',
  };
  mkdirSync(join(tools, 'usr/bin'), { recursive: true });
  for (const [name, body] of Object.entries(bodies))
    writeFileSync(join(tools, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  // The copy is bundled already.
  const steps = readJson(root, 'package.json').scripts['build:release'].replace('node scripts/build.mjs && ', '');
  const env = { HOME: tools, PATH: `${tools}:${process.env.PATH}`, npm_config_update_notifier: 'false', ...variables };
  return { ...spawnSync('sh', ['-c', steps], { cwd: root, env, encoding: 'utf8' }), out: join(root, '.build/release') };
}

test('the manifests have one version, which npm version keeps so, and name only real settings', () => {
  expect([manifest.version, server.version, server.packages[0].version]).toEqual([version, version, version]);
  expect(server.description.length).toBeLessThanOrEqual(100);
  const fields = Object.entries(manifest.server.mcp_config.env);
  expect(fields.map(([, value]) => /\.(\w+)/.exec(value)[1]).sort()).toEqual(Object.keys(manifest.user_config).sort());
  const names = [
    ...fields.map(([name]) => name.slice('FORM_'.length)),
    ...server.packages[0].environmentVariables.map(({ name }) => name),
  ];
  expect(names.filter((name) => !VARIABLE_NAMES.has(name))).toEqual(['READ_ONLY']);

  const root = builtProject();
  writeFileSync(join(root, 'package.json'), '{ "version": "9.8.7" }');
  execFileSync(process.execPath, ['scripts/release/set-version.mjs'], { cwd: root });
  expect(readJson(root, 'manifest.json')).toEqual({ ...manifest, version: '9.8.7' });
  expect(readJson(root, 'server.json')).toMatchObject({ version: '9.8.7', packages: [{ version: '9.8.7' }] });
});

test('the form says what each optional app needs, and the bundle asks for a Node that has SQLite', () => {
  const fields = { folders: 'notes', mailboxes: 'mail', groups: 'contacts', shortcuts: 'shortcuts' };
  for (const [field, app] of Object.entries(fields))
    expect(manifest.user_config[field].description).toContain(`Apps names ${app}`);
  expect(manifest.compatibility.runtimes.node).toBe('>=22.13');
});

test('without secrets the helper is signed ad hoc', () => {
  const { status, stdout, out } = release({});
  expect([status, stdout]).toEqual([0, expect.stringContaining('signed ad hoc')]);
  expect(readdirSync(out)).toEqual([BUNDLE, `${NAME}-${version}.tgz`]);
});

test.each([
  [{ GITHUB_REF_TYPE: 'tag', GITHUB_REF_NAME: 'v9.9.9' }, 'Accepted', 'The tag is v9.9.9'],
  [{ APPLE_NOTARY_KEY_ID: 'key-id' }, 'Accepted', 'Notarising needs'],
  [SECRETS, 'Invalid', 'notarytool log job'],
])('%j, with the verdict %s, makes no package', (variables, verdict, reason) => {
  const { status, stderr, out } = release(variables, verdict);
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect([BUNDLE, `${NAME}-${version}.tgz`].filter((name) => existsSync(join(out, name)))).toEqual([]);
});

describe('a release', () => {
  let out;
  let unpacked;
  beforeAll(() => {
    const result = release({
      ...SECRETS,
      GITHUB_REPOSITORY: 'example/repo',
      GITHUB_REF_TYPE: 'tag',
      GITHUB_REF_NAME: `v${version}`,
    });
    expect([result.status, result.stdout]).toEqual([0, expect.stringContaining('and notarised')]);
    out = result.out;
    unpacked = join(tempFolder(), 'my bundle');
    execFileSync(join(projectRoot, 'node_modules/.bin/mcpb'), ['unpack', join(out, BUNDLE), unpacked]);
  });

  async function startBundle(user, userConfig) {
    const options = { extensionPath: unpacked, systemDirs: {}, userConfig, pathSeparator: '/' };
    const config = await getMcpConfigForManifest({ manifest: readJson(unpacked, 'manifest.json'), ...options });
    // The host runs it on a Node of its own.
    return start({ ...config, command: process.execPath }, user.home);
  }

  test('both packages hold the signed universal helper, and no script that would rebuild it', () => {
    const installed = join(install(join(out, `${NAME}-${version}.tgz`)), NAME);
    for (const folder of [installed, unpacked]) {
      expect(readFileSync(join(folder, 'bin/event'), 'utf8')).toMatch(
        /^arm64-.*\nx86_64-.*Developer ID.*--options runtime --entitlements/s,
      );
      expect(statSync(join(folder, 'bin/event')).mode & 0o111).toBe(0o111);
      expect(readJson(folder, 'package.json').scripts).toBeUndefined();
      expect(readdirSync(folder, { recursive: true })).toEqual(
        expect.arrayContaining([
          'dist/THIRD-PARTY-NOTICES.txt',
          'LICENSE',
          'docs/guides/setup.md',
          'bin/event.version',
        ]),
      );
      expect(
        readdirSync(folder, { recursive: true }).filter((file) => /^(src|test)\b|\.(zip|png)$/.test(file)),
      ).toEqual([]);
    }
    expect(readJson(out, 'server.json')).toMatchObject({
      name: `io.github.example/${NAME}`,
      packages: [
        { identifier: NAME },
        {
          fileSha256: createHash('sha256')
            .update(readFileSync(join(out, BUNDLE)))
            .digest('hex'),
        },
      ],
    });
    expect(readJson(installed, 'package.json').mcpName).toBe(`io.github.example/${NAME}`);
  });

  test('a bundle that lacks the helper builds nothing, and gives the remedy', async () => {
    const helper = join(unpacked, 'bin/event');
    renameSync(helper, `${helper}.away`);
    onTestFinished(() => renameSync(`${helper}.away`, helper));
    const { call } = await startBundle(newUser(), { reminders_store: 'eventkit' });
    expect((await call('reminders_lists', { action: 'read' })).content[0].text).toMatch(
      /^helper_missing: .*Install the bundle from a release/,
    );
  });

  test('a bundle that macOS denies gives a command that outlives it', async () => {
    const user = newUser({ [SETTINGS]: 'APPLE_EVENTS_HELPER=~/event' });
    const error = { kind: 'permission', permission: { entity: 'reminders', state: 'cannotAsk', host: 'Claude' } };
    user.write('event', `#!/bin/sh\nread -r _; echo '${JSON.stringify({ error })}'\n`, 0o755);
    const { call } = await startBundle(user, { reminders_store: 'eventkit' });
    expect((await call('reminders_lists', { action: 'read' })).content[0].text).toMatch(
      /removes this extension, .*: npx -y apple-events-mcp setup claude-desktop --grant\n/,
    );
  });

  test('the bundle follows its form, and a blank form widens nothing', async () => {
    const user = newUser();
    user.addLists('Work', 'Diary');
    const blank = await startBundle(user, {});
    expect([await blank.lists(), await blank.canWrite()]).toEqual([['Diary', 'Reminders', 'Work'], true]);
    const filled = await startBundle(user, { lists: 'Work', read_only: true });
    expect([await filled.lists(), await filled.canWrite('Work')]).toEqual([['Work'], false]);

    user.write(
      SETTINGS,
      'REMINDERS_LISTS=Diary\nREMINDERS_READ_ONLY=true\nAPPLE_EVENTS_PRIVATE=true\nAPPLE_EVENTS_APPS=reminders',
    );
    const { client, lists, canWrite } = await startBundle(user, {});
    expect([await lists(), await canWrite('Diary')]).toEqual([['Diary'], false]);
    expect(JSON.parse((await client.readResource({ uri: 'doctor://report' })).contents[0].text).policy.private).toBe(
      true,
    );
  });
});
