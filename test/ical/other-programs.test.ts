import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { missing, onPath } from '../support/requires.ts';
import { at, NEW_YORK, ownStore, scratchFolder } from './support.ts';

const TITLE = 'Tea; "cake", a\\b 🍰';

function program(name, configName, config) {
  const folder = scratchFolder();
  writeFileSync(join(folder, configName), config(folder));
  const env = { TZ: NEW_YORK, LC_ALL: 'C.UTF-8', HOME: folder };
  return (...words) => execa(name, ['-c', join(folder, configName), ...words], { env });
}

describe.skipIf(missing('khal', onPath('khal')))('khal', () => {
  it('reads a series that was edited, cut and moved across a clock change', async () => {
    const { events, root } = ownStore();
    const collectionId = 'default-calendar';
    const hour = (text) => ({ start: at(text), end: at(text) + 3_600_000 });
    const { id } = await events.create({
      collectionId,
      title: TITLE,
      ...hour('2027-03-12T09:00-05:00'),
      timeZone: NEW_YORK,
      notes: 'one\r\nEND:VEVENT',
      place: { title: 'Pier: "9"; east', latitude: 1, longitude: 2 },
      alarms: [{ offset: -600 }],
      rules: [{ frequency: 'daily', interval: 1, until: '2027-03-17' }],
    });
    await events.create({ collectionId, title: 'Fair', start: '2027-03-10', end: '2027-03-10' });
    await events.delete({ id, occurrence: at('2027-03-13T09:00-05:00') });
    await events.update(
      { id, occurrence: at('2027-03-15T09:00-04:00') },
      { title: 'Moved', ...hour('2027-03-15T14:00-04:00') },
    );
    await events.update({ id, occurrence: at('2027-03-16T09:00-04:00'), future: true }, { title: 'Later' });
    await events.update({ id }, hour('2027-03-12T08:00-05:00'));

    const khal = program(
      'khal',
      'config',
      (folder) => `[calendars]\n[[all]]\ntype = discover\npath = ${root}/*\n[sqlite]\npath = ${folder}/db
[locale]\ntimeformat = %H:%M\ndateformat = %Y-%m-%d\nlongdateformat = %Y-%m-%d
datetimeformat = %Y-%m-%d %H:%M\nlongdatetimeformat = %Y-%m-%d %H:%M\nlocal_timezone = ${NEW_YORK}\ndefault_timezone = ${NEW_YORK}\n`,
    );
    const { stdout, stderr } = await khal(
      'list',
      '--day-format',
      '',
      '--format',
      '{start} {title} ({calendar})',
      '2027-03-09',
      '20d',
    );
    expect(stderr).toBe('');
    expect(stdout.split('\n')).toEqual(
      ['10 Fair', `12 08:00 ${TITLE}`, `14 08:00 ${TITLE}`, '15 14:00 Moved', '16 09:00 Later', '17 09:00 Later'].map(
        (line) => `2027-03-${line} (Calendar)`,
      ),
    );
  });
});

describe.skipIf(missing('todoman', onPath('todoman')))('todoman', () => {
  it('reads our reminders, and we read its completion of a repeating one', async () => {
    const { reminders, root } = ownStore();
    const due = at('2037-03-12T09:00-04:00');
    const rules = [{ frequency: 'weekly', interval: 1 }];
    const fields = {
      title: TITLE,
      notes: 'a\nb',
      priority: 1,
      isCompleted: false,
      isFlagged: true,
      alarms: [{ offset: 0 }],
    };
    await reminders.create({ collectionId: 'default-list', ...fields, due, timeZone: NEW_YORK, rules });

    const todoman = program('todoman', 'config.py', (folder) => `path = "${root}/*"\ncache_path = "${folder}/db"\n`);
    const listed = JSON.parse((await todoman('--porcelain', 'list')).stdout);
    expect(listed).toMatchObject([
      { summary: TITLE, description: 'a\nb', due: due / 1000, priority: 1, list: 'Reminders', completed: false },
    ]);

    await todoman('done', String(listed[0].id));
    const { rows, warnings } = await reminders.find({ includeCompleted: true });
    expect(warnings).toEqual([]);
    expect(rows.sort((a, b) => a.due - b.due)).toMatchObject([
      { title: TITLE, isCompleted: true, due },
      { title: TITLE, isCompleted: false, due: due + 7 * 86_400_000, rules },
    ]);
  });
});
