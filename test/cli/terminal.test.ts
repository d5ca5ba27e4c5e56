import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { sampled, slowTest } from '../support/extent.ts';
import { bundle, environment, runCli, tempFolder } from '../support/product.ts';
import { missing, onPath } from '../support/requires.ts';
import { editItemFile } from '../support/stores.ts';

/** An environment in which the product is on the PATH by its own name. */
function installed() {
  const folder = tempFolder();
  writeFileSync(join(folder, 'apple-events-mcp'), `#!/bin/sh\nexec '${process.execPath}' '${bundle}' "$@"\n`, {
    mode: 0o755,
  });
  const env = environment({ PATH: folder + delimiter + process.env.PATH });
  return { env, folder, json: (...args) => JSON.parse(runCli([...args, '--json'], env).stdout) };
}

const manyItems = JSON.stringify(Array.from({ length: 500 }, (_, index) => ({ title: `Task ${index}` })));

slowTest('a title or ids need no option, wherever the switches stand', () => {
  const { env, json } = installed();
  const ids = ['One', 'Two', 'Three'].map((title) => json('reminders', 'create', title).records[0].id);
  expect(json('reminders', 'update', '--completed', ids[0]).records).toMatchObject([{ id: ids[0], isCompleted: true }]);
  expect(json('reminders', 'delete', ids[1], ids[2]).total).toBe(2);
  expect(runCli(['reminders', 'create', 'One', '--title', 'Two'], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--title: was given twice'),
  });
  expect(runCli(['reminders', 'creat'], env).stderr).toContain('Did you mean create?');
  expect(runCli(['reminders', 'read', '--serch', 'x'], env).stderr).toContain('Did you mean --search?');
});

slowTest('a table fits the terminal, with CJK and emoji, and never cuts an id', () => {
  const { env, json } = installed();
  const { id } = json(
    'reminders',
    'create',
    `买牛奶 👨‍👩‍👧 ${'长'.repeat(60)}`,
    '--due-date',
    '2027-03-10 09:00',
    '--tags',
    'home',
  ).records[0];
  json('reminders', 'create', 'Plain', '--due-date', '2027-03-11');
  for (const columns of [40, 60, 80, 120]) {
    const lines = runCli(['reminders', 'read'], { ...env, COLUMNS: `${columns}` }).stdout.split('\n');
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns);
    expect(lines.join('\n')).toContain(id);
    const dueColumns = lines.filter((line) => line.includes('2027')).map((line) => stringWidth(line.split('2027')[0]));
    expect(dueColumns).toEqual([dueColumns[0], dueColumns[0]]);
  }
});

test('control characters in stored text never reach the terminal', () => {
  const { env, json } = installed();
  const { id } = json('reminders', 'create', 'MARK', '--note', 'MARK').records[0];
  const hostile = 'a\x1b[2J\x07\x9b\u202eb';
  editItemFile(env, id, (text) => text.replaceAll('MARK', hostile));
  for (const args of [['read'], ['read', id], ['read', '--json'], ['delete', id, '--dry-run'], ['delete', id]]) {
    const { stdout, stderr } = runCli(['reminders', ...args], env);
    expect([...stdout, ...stderr].filter((character) => '\x1b\x07\x9b\u202e'.includes(character))).toEqual([]);
  }
  expect(json('history', 'read').records[0].items[0].title).toBe(hostile);
});

slowTest('a closed pipe is no failure', () => {
  const { env } = installed();
  runCli(['reminders', 'create', '--items', manyItems], env);
  const { status, stderr } = spawnSync(
    'bash',
    ['--norc', '-c', 'set -o pipefail; apple-events-mcp reminders read --limit 500 | true'],
    { env, encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([0, '']);
});

slowTest('Ctrl-C stops a bulk write between items, and what it wrote can be undone', async () => {
  const { env, json } = installed();
  json('lists', 'read');
  const written = () =>
    readdirSync(join(env.APPLE_EVENTS_HOME, 'store/default-list')).filter((name) => name.endsWith('.ics')).length;
  const child = spawn(process.execPath, [bundle, 'reminders', 'create', '--items', manyItems], {
    env,
    stdio: 'ignore',
  });
  while (written() === 0) await sleep(1);
  child.kill('SIGINT');
  await once(child, 'exit');
  expect(written()).toBeLessThan(500);
  expect(json('history', 'read').records[0].outcome).toBe('applied');
  json('undo');
  expect(written()).toBe(0);
});

describe.skipIf(missing('zsh', onPath('zsh')))('tab completion', () => {
  // Each shell's own completion system is replaced by the least that calls our function.
  const drivers = {
    bash: `eval "$(apple-events-mcp completions bash)"; COMP_WORDS=(x "$@"); COMP_CWORD=$#; _apple_events_mcp; eval "printf '%s\\n' \${COMPREPLY[*]}"`,
    zsh: 'compdef() {}; compadd() { shift; print -rl -- "$@" }; eval "$(apple-events-mcp completions zsh)"; words=(x "$@"); CURRENT=$#words; _apple_events_mcp',
  };

  test.each(sampled(Object.keys(drivers)))('in %s offers commands, options, values and allowed names', (shell) => {
    const { env, json, folder } = installed();
    const names = ['Hidden', 'Say $(touch ran) "it"'];
    for (const name of names) json('lists', 'create', name);
    const complete = (...words) =>
      spawnSync(shell, ['-c', drivers[shell], shell, ...words], {
        env: { ...env, REMINDERS_LISTS: names[1] },
        cwd: folder,
        encoding: 'utf8',
      })
        .stdout.trim()
        .split('\n');
    expect(complete('rem')).toEqual(['reminders']);
    expect(complete('reminders', 'cr')).toEqual(['create']);
    expect(complete('reminders', 'read', '--due')).toEqual(['--due', '--due-within']);
    expect(complete('events', 'delete', '--span', 'a')).toEqual(['all-events']);
    expect(complete('add', '--list', '')).toEqual([names[1]]);
    expect(readdirSync(folder)).not.toContain('ran');
  });
});
