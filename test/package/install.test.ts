import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CONFIGS, DATA, NAME, newUser } from '../setup/user.ts';
import { environment } from '../support/product.ts';
import { builtProject, install, npm } from './project.ts';

let tarball;
let modules;
beforeAll(() => {
  const root = builtProject();
  npm(root, 'pkg', 'delete', 'scripts.prepare');
  tarball = join(root, npm(root, 'pack', '--silent'));
  modules = install(tarball);
});

const run = (folder, program, args, env) =>
  execFileSync(join(folder, program), args, { env, encoding: 'utf8', cwd: '/' });

test('the packed package runs outside the checkout, with no build step', () => {
  const env = environment();
  run(modules, `.bin/${NAME}`, ['reminders', 'create', '--title', 'Milk'], env);
  expect(run(modules, `.bin/${NAME}`, ['reminders', 'read'], env)).toContain('Milk');
  expect(run(modules, `${NAME}/check-permissions.sh`, [], env)).toContain('No failure was found');
});

test('from it, every client and the skills can be set up', async () => {
  const user = newUser();
  for (const client of Object.keys(CONFIGS)) {
    run(modules, `.bin/${NAME}`, ['setup', client, '--yes'], user.env);
    const { command, args = command.slice(1) } = user.entry(client);
    expect(args).toEqual([join(modules, NAME, 'dist/index.js')]);
    expect(await (await user.start(client)).canWrite()).toBe(true);
  }
  expect(run(modules, `.bin/${NAME}`, ['setup', 'skills', 'codex'], user.env)).toContain('SKILL.md');
});

test("set up from npx's cache, it says so and outlives the cache", async () => {
  const user = newUser();
  const cached = install(tarball, user.path('.npm/_npx/0123abcd'));
  for (const _ of [1, 2])
    expect(run(cached, `.bin/${NAME}`, ['setup', 'cursor', '--yes'], user.env)).toContain('cache that npx may clear');
  rmSync(user.path('.npm'), { recursive: true });
  expect(readdirSync(user.path(`${DATA}/program`))).toEqual(['node_modules']);
  expect(await (await user.start('cursor')).canWrite()).toBe(true);
});

test('it holds no source, test data or stand-in, and the licence of all that it bundles', () => {
  const files = readdirSync(join(modules, NAME), { recursive: true });
  expect(files.filter((file) => /^(src|test)\b|stand-?in|\.(ts|ics|sqlite|png)$/.test(file))).toEqual([]);
  const notices = readFileSync(join(modules, NAME, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['zod', 'execa', 'commander', '@modelcontextprotocol/server', 'saxes'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  expect(notices.match(/^.*\n(?:.*\n){1,3}LICENCE TEXT MISSING/gm)).toBeNull();
});
