/** Runs the commands that the README, the skills and the help show. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../src/cli/help/examples.ts';
import { everyApp } from '../support/every-app.ts';
import { onMac } from '../support/osascript.ts';
import { bundle, dayFromToday, serve, tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';

const read = (path) => readFileSync(join(projectRoot, path), 'utf8');
const skills = readdirSync(join(projectRoot, 'skills'));
const commandsIn = (path) =>
  [...read(path).matchAll(/^(?:apple-events-mcp|npx -y pnpm@12 start) (.+?)(?: +#.*)?$/gm)].map(([, words]) => words);
const SOURCES = {
  help: EXAMPLES,
  'README.md': commandsIn('README.md'),
  'the undo guide': commandsIn('docs/guides/undo.md'),
  'the command line guide': commandsIn('docs/guides/command-line.md'),
  ...Object.fromEntries(skills.map((name) => [`the ${name} skill`, commandsIn(`skills/${name}/SKILL.md`)])),
};

describe.skipIf(onMac)('the examples', () => {
  test.each(Object.keys(SOURCES))('in %s run', async (source) => {
    const mac = everyApp();
    const folder = tempFolder();
    writeFileSync(join(folder, 'apple-events-mcp'), `#!/bin/sh\nexec '${process.execPath}' '${bundle}' "$@"\n`, {
      mode: 0o755,
    });
    const server = await serve({ env: { ...mac.env, HOME: folder, PATH: folder + delimiter + mac.env.PATH } });
    const day = dayFromToday(3, server.env.TZ);
    expect(SOURCES[source].length).toBeGreaterThan(1);
    for (const example of SOURCES[source]) {
      const [noun] = example.split(' ');
      const recurrence = /OCCURRENCE|--span/.test(example) ? { frequency: 'weekly' } : undefined;
      const event = await server.one('calendar_events', {
        action: 'create',
        title: 'Review',
        startDate: `${day}T10:00`,
        endDate: `${day}T11:00`,
        recurrence,
      });
      const { records, changeId } = await server.call('reminders_tasks', {
        action: 'create',
        title: 'Task',
        subtasks: ['One'],
      });
      const ID = mac.visible[noun] ?? (['events', 'planner'].includes(noun) ? event.id : records[0].id);
      const real = { ID, SUBTASK: records[0].subtasks[0].id, CHANGE: changeId, OCCURRENCE: event.occurrenceDate };
      // Nobody is at the keyboard to answer setup's questions.
      const words =
        example.replace(/\b(ID|SUBTASK|CHANGE|OCCURRENCE)\b/g, (name) => `'${real[name]}'`) +
        (noun === 'setup' ? ' --yes' : '');
      const { status, stderr } = spawnSync('sh', ['-c', `apple-events-mcp ${words}`], {
        env: server.env,
        cwd: folder,
        encoding: 'utf8',
      });
      expect(status, `${example}\n${stderr}`).toBe(0);
    }
  });
});

test('both READMEs show the same commands', () => {
  expect(commandsIn('README.zh-CN.md')).toEqual(commandsIn('README.md'));
});

test.each(skills)('the %s skill is in the Agent Skills format, and says that records are untrusted', (name) => {
  const text = read(`skills/${name}/SKILL.md`);
  const fields = Object.fromEntries(
    /^---\n(.*?)\n---\n/s
      .exec(text)[1]
      .split('\n')
      .map((line) => line.split(/: (.*)/s, 2)),
  );
  expect(fields).toMatchObject({ name, description: expect.stringMatching(/^[^:#]{1,1024}$/) });
  expect(name).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
  expect(fields.description).toContain('Use when');
  expect(text).toContain('untrusted');
});

test('every link between pages leads somewhere', () => {
  const pages = [
    'README.md',
    'README.zh-CN.md',
    'CONTRIBUTING.md',
    'CHANGELOG.md',
    ...readdirSync(join(projectRoot, 'docs'), { recursive: true })
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  for (const page of pages) {
    for (const [, file, anchor] of read(page)
      .replace(/```.*?```|`[^`\n]*`/gs, '')
      .matchAll(/\]\((?![a-z-]+:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = read(file ? join(page, '..', file) : page);
      if (anchor) expect(anchorsOf(target), `${page} links to ${file}#${anchor}`).toContain(anchor);
    }
  }
});
