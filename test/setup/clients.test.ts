import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampled, slowTest } from '../support/extent.ts';
import { bundle } from '../support/product.ts';
import { CONFIGS, DATA, filesIn, NAME, newUser, SETTINGS, start } from './user.ts';

const CURSOR = CONFIGS.cursor[0];
const CODEX = CONFIGS.codex[0];

test.each(sampled(Object.keys(CONFIGS)))('%s starts a server with no PATH, under the policy chosen', async (client) => {
  const user = newUser();
  user.addLists('Work', 'Diary');
  user.setup(client, '--lists', 'Work');
  const server = await user.start(client);
  expect(await server.lists()).toEqual(['Work']);
  expect(await server.canWrite('Work')).toBe(true);
  expect(user.entry(client).type).toBe({ 'claude-code': 'stdio', vscode: 'stdio', opencode: 'local' }[client]);

  const before = filesIn(user.home);
  expect(user.setup(client, '--lists', 'Work')).toContain('like this already');
  expect(filesIn(user.home)).toEqual(before);
});

test('ChatWise gets JSON to import', async () => {
  const user = newUser();
  const output = user.setup('chatwise', '--read-only');
  expect(output).toContain('Import JSON from Clipboard');
  const server = await start(JSON.parse(/^\{.*?^\}/ms.exec(output)[0]).mcpServers[NAME], user.home);
  expect([await server.lists(), await server.canWrite()]).toEqual([['Reminders'], false]);
});

test("the clients' own variables move their files", () => {
  const user = newUser();
  Object.assign(user.env, { CLAUDE_CONFIG_DIR: user.path('a'), CODEX_HOME: user.path('b') });
  for (const client of ['claude-code', 'codex']) user.setup(client);
  user.setup('vscode', '--config', user.path('c/mcp.json'));
  expect(Object.keys(filesIn(user.home))).toEqual(['a', 'a/.claude.json', 'b', 'b/config.toml', 'c', 'c/mcp.json']);
});

const [DEVIN, WINDSURF] = ['.config/devin', '.codeium/windsurf'];

slowTest.each([
  [[DEVIN], DEVIN],
  [['Applications/Devin.app'], DEVIN],
  [['Applications/Devin.app', DEVIN, WINDSURF], DEVIN],
  [['Applications/Devin.app', WINDSURF], WINDSURF],
  [['Applications/Windsurf.app', DEVIN, WINDSURF], WINDSURF],
])('with the folders %j, Windsurf is set up in %s', (folders, expected) => {
  const user = newUser(Object.fromEntries(folders.map((folder) => [`${folder}/file`, ''])));
  expect(JSON.parse(user.setup('windsurf', '--json')).written).toEqual([user.path(`${expected}/mcp_config.json`)]);
});

slowTest.each([
  ['cursor', '{\n  “mcpServers”: {}\n}', '(line 2). Replace its curly quotes'],
  ['cursor', '```json\n{}\n```', 'Remove the lines of backticks'],
  ['cursor', '{\\rtf1\\ansi \\{\\}}', 'Save it as plain text'],
  ['codex', 'model\u00a0= "x"\n', 'no-break spaces'],
  ['codex', 'a = 1\rb = 2\r', 'Unix line endings'],
])('%s with %j is told what to mend', (client, text, remedy) => {
  const user = newUser({ [CONFIGS[client][0]]: text });
  expect(user.run('setup', client, '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining(remedy) });
});

test('--dry-run shows what would be written, and writes nothing', () => {
  const user = newUser();
  expect(user.setup('cursor', '--lists', 'Work', '--dry-run')).toContain('REMINDERS_LISTS=Work');
  expect(user.setup('skills', 'codex', '--dry-run')).toContain('Would write');
  expect(filesIn(user.home)).toEqual({});
});

const JSONC = `// My servers
{
\t"mcpServers": {
\t\t// The one for work
\t\t"other": { "command": "other", "env": { "KEY": "s3cret" } }, // keep me
\t},
\t"big": 9007199254740993, /* exact */
}
`;
const TOML = `model = 'o3' # quick
big = 9007199254740993

# The one for work
[mcp_servers.other]
command = "other"
env = { KEY = "s3cret" }

[profiles.x]
when = 1979-05-27T07:32:00Z`;

slowTest.each([
  ['cursor', 'comments and tabs', JSONC],
  ['cursor', 'a BOM and CRLF', `\uFEFF${JSONC.replaceAll('\n', '\r\n')}`],
  ['cursor', 'no servers yet', '{\n    "theme": "dark" // mine\n}'],
  ['cursor', 'only a comment', '// nothing yet'],
  ['cursor', 'nothing', ''],
  ['codex', 'other servers', TOML],
  ['codex', 'a BOM and CRLF', `\uFEFF${TOML.replaceAll('\n', '\r\n')}`],
  ['codex', 'dotted keys', 'mcp_servers.other.command = "other"\n'],
])('%s with %s keeps every line, and a backup', (client, _, text) => {
  const file = CONFIGS[client][0];
  const user = newUser({ [file]: text });
  expect(user.setup(client)).not.toContain('s3cret');
  expect(user.entry(client).args).toEqual([bundle]);
  const lines = text.split(/\r?\n/).filter(Boolean);
  expect(
    user
      .read(file)
      .split(/\r?\n/)
      .filter((line) => lines.includes(line)),
  ).toEqual(lines);
  if (text.includes('\r')) expect(user.read(file)).not.toMatch(/[^\r]\n/);
  const backup = `${DATA}/backups/${readdirSync(user.path(`${DATA}/backups`))[0]}/${file}`;
  expect([user.read(backup), statSync(user.path(backup)).mode & 0o777]).toEqual([text, 0o600]);
});

test('servers written inline in TOML stay', () => {
  const user = newUser({ [CODEX]: 'mcp_servers = { other = { command = "other" } } # all\n' });
  user.setup('codex');
  expect(user.servers('codex')).toMatchObject({ other: { command: 'other' }, [NAME]: { args: [bundle] } });
  expect(user.read(CODEX)).toContain('# all');
});

slowTest.each([
  ['cursor', '{\n"mcpServers": { "a": { "KEY": "s3cret" }\n"b": {} } }', 'not valid JSON (line 3)'],
  ['cursor', '[]', 'should be an object'],
  ['cursor', '{ "mcpServers": [] }', 'should be an object'],
  ['cursor', '{ "mcpServers": {}, "mcpServers": {} }', 'holds twice'],
  ['cursor', Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
  ['cursor', Buffer.from('{ "a": "é" }', 'latin1'), 'not UTF-8'],
  ['codex', 'a = 1\nkey = "s3cret\n', 'not valid TOML (line 2)'],
  ['cursor', { mcpServers: { x: { command: 'sh', args: ['-c', `${NAME} --read-only`] } } }, 'setup does not know'],
  [
    'cursor',
    { mcpServers: { x: { command: 'node', args: ['--env-file=x', `/${NAME}/a.js`] } } },
    'setup does not know',
  ],
])('%s: %j is left untouched', (client, content, reason) => {
  const user = newUser({ [CONFIGS[client][0]]: content });
  const before = filesIn(user.home);
  const { status, stdout, stderr } = user.run('setup', client, '--lists', 'Work', '--yes');
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect(stdout + stderr).not.toContain('s3cret');
  expect(filesIn(user.home)).toEqual(before);
});

test('a link stays a link, a mode stays, and a read-only file is refused', () => {
  const user = newUser({ 'dotfiles/mcp.json': '{}' });
  chmodSync(user.path('dotfiles/mcp.json'), 0o444);
  for (const folder of ['.cursor', '.codex']) mkdirSync(user.path(folder));
  symlinkSync('../dotfiles/mcp.json', user.path(CURSOR));
  symlinkSync('../dotfiles/not-yet.toml', user.path(CODEX));
  expect(user.run('setup', 'cursor', '--read-only', '--yes').stderr).toContain('is read-only');
  expect(user.read(SETTINGS)).toBeUndefined();

  chmodSync(user.path('dotfiles/mcp.json'), 0o664);
  for (const client of ['cursor', 'codex']) {
    user.setup(client);
    expect([lstatSync(user.path(CONFIGS[client][0])).isSymbolicLink(), user.entry(client).args]).toEqual([
      true,
      [bundle],
    ]);
  }
  expect(statSync(user.path(CURSOR)).mode & 0o777).toBe(0o664);
  expect(readdirSync(user.path('dotfiles'))).toEqual(['mcp.json', 'not-yet.toml']);
});

slowTest.each([
  [
    'cursor',
    `{ "mcpServers": { "mine": {
      "command": "npx", // why
      "args": ["-y", "${NAME}@0.1", "--allow", "updates", "--read-only"],
      "disabled": false,
      "env": { "CALDAV_PASSWORD": "s3cret", "TOKEN": "s3cret", "LOG_LEVEL": "info" }
    } } }`,
  ],
  [
    'codex',
    `[mcp_servers.mine]\ncommand = "npx" # why\nargs = ["-y", "${NAME}@0.1", "--allow", "updates", "--read-only"]\ndisabled = false
[mcp_servers.mine.env]\nCALDAV_PASSWORD = "s3cret"\nTOKEN = "s3cret"\nLOG_LEVEL = "info"\n`,
  ],
])('an entry written by hand in %s keeps its name, flags and settings', (client, text) => {
  const user = newUser({ [CONFIGS[client][0]]: text });
  expect(user.setup(client) + user.setup(client, '--json')).not.toContain('s3cret');
  expect(JSON.parse(JSON.stringify(user.servers(client)))).toEqual({
    mine: {
      command: expect.stringMatching(/^\/.*node/),
      args: [bundle, '--allow', 'updates', '--read-only'],
      disabled: false,
      env: { CALDAV_PASSWORD: 's3cret', TOKEN: 's3cret', LOG_LEVEL: 'info' },
    },
  });
  expect(user.read(CONFIGS[client][0])).toMatch(/node", \/\/ why|node" # why/);
});

test('the server that we replace is pointed out, and left', () => {
  const old = { command: 'npx', args: ['-y', 'mcp-server-apple-events'] };
  const user = newUser({ '.claude.json': { mcpServers: { a: old }, projects: { '/p': { mcpServers: { b: old } } } } });
  expect(user.setup('claude-code').match(/"\w" runs mcp-server-apple-events/g)).toHaveLength(2);
  expect(user.servers('claude-code').a).toEqual(old);
});

test('Node is named by its link on the PATH, which outlives an upgrade, but not by one that lasts a shell', () => {
  const user = newUser();
  for (const folder of ['fnm_multishells/1/bin', 'brew/bin']) {
    mkdirSync(user.path(folder), { recursive: true });
    symlinkSync(process.execPath, user.path(`${folder}/node`));
  }
  user.env.PATH = `${user.path('fnm_multishells/1/bin')}:${user.path('brew/bin')}`;
  user.setup('cursor');
  expect(user.entry('cursor').command).toBe(user.path('brew/bin/node'));
});

test('--print writes nothing, and nor does a run that can neither ask nor assume', () => {
  const user = newUser();
  const { stdout } = user.run('setup', 'codex', '--lists', 'Work', '--print');
  expect(stdout).toContain(`[mcp_servers.${NAME}]`);
  expect(stdout).toContain('REMINDERS_LISTS=Work');
  expect(user.run('setup', 'codex')).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(filesIn(user.home)).toEqual({});
});

test("opencode's entry is changed in the file that holds it, with its flags and variables kept and its secrets unshown", async () => {
  const entry = { type: 'local', command: [NAME, '--read-only'], environment: { CALDAV_PASSWORD: 'hunter2' } };
  const user = newUser({
    '.config/opencode/opencode.jsonc': '// Mine\n{ "theme": "dark" }\n',
    [CONFIGS.opencode[0]]: { mcp: { [NAME]: entry } },
  });
  expect(user.setup('opencode', '--calendar-store', 'local')).not.toContain('hunter2');
  expect(user.entry('opencode')).toEqual({
    type: 'local',
    command: [expect.stringMatching(/node$/), bundle, '--read-only'],
    environment: { CALDAV_PASSWORD: 'hunter2', CALENDAR_STORE: 'local' },
  });
  expect(user.read('.config/opencode/opencode.jsonc')).not.toContain(NAME);

  user.write(CONFIGS.opencode[0], { mcp: { servers: { [NAME]: entry } } });
  expect(user.run('setup', 'opencode', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"mcp.servers"'),
  });
});
