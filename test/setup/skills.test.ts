import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { projectRoot } from '../support/requires.ts';
import { filesIn, NAME, newUser } from './user.ts';

const names = readdirSync(join(projectRoot, 'skills'));
const source = (name) => readFileSync(join(projectRoot, 'skills', name, 'SKILL.md'), 'utf8');

test.each([
  ['claude-code', '.claude/skills'],
  ['codex', '.agents/skills'],
  ['opencode', '.config/opencode/skills'],
  ['copilot', '.copilot/skills'],
])('%s gets every skill, with a command that runs where ours is not on the PATH', (agent, folder) => {
  const user = newUser();
  expect(user.run('setup', 'skills', agent, '--print').stdout).toContain(user.path(folder));
  expect(filesIn(user.home)).toEqual({});
  user.setup('skills', agent);
  expect(readdirSync(user.path(folder))).toEqual(names);
  const text = user.read(`${folder}/${names[0]}/SKILL.md`);
  expect(text.startsWith(source(names[0]))).toBe(true);
  expect(execSync(`${/run `(.*)` in place of/.exec(text)[1]} --version`, { env: { PATH: '' } }).toString()).toBe(
    `${version}\n`,
  );
  expect(user.setup('skills', agent)).toContain('up to date');
});

test("an older copy is replaced, and another project's skill is not", () => {
  const [ours, theirs] = names.map((name) => `.claude/skills/${name}/SKILL.md`);
  const user = newUser({ [ours]: `Run ${NAME}.`, [theirs]: 'Run something else.' });
  mkdirSync(user.path('bin'));
  symlinkSync(join(projectRoot, `bin/${NAME}.cjs`), user.path(`bin/${NAME}`));
  user.env.PATH = user.path('bin');
  expect(user.run('setup', 'skills', 'claude-code')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(theirs),
  });
  expect([user.read(ours), user.read(theirs)]).toEqual([source(names[0]), 'Run something else.']);
  expect(Object.values(filesIn(user.home))).toContain(`Run ${NAME}.`);
});
