import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { missing, realFiles } from '../support/requires.ts';
import { mailWorld } from './world.ts';

const folder = join(realFiles, 'apple/mail/emlx');

test.skipIf(missing('files that Mail wrote', existsSync(folder)))('six files that Mail wrote', async () => {
  const { add, serve, store } = mailWorld();
  const { mail } = await serve();
  async function read(name) {
    const id = add({ file: readFileSync(join(folder, name)), isPartial: name.includes('partial') });
    const { records, warnings } = await mail('read', { id });
    expect(warnings).toBeUndefined();
    return records[0];
  }
  expect((await read('plaintext.emlx')).body).toMatch(/^You're welcome\. :\)/);
  expect(await read('richtext.emlx')).toMatchObject({
    to: ['Python <python@example.com>'],
    body: "You're welcome. :)\n\n> Python <python@example.com> wrote:\n>\n> Thank you!",
  });
  const simple = await read('Messages/114862.emlx');
  expect([simple.body.includes('Lorem ipsum'), simple.attachments]).toEqual([true, undefined]);
  const forwarded = await read('Messages/114892.partial.emlx');
  expect(forwarded.body).toContain('Anfang der weitergeleiteten Nachricht');
  expect(forwarded.attachments).toEqual(['short.txt', 'original.doc', 'text.txt', 'image001.png']);
  const detached = join(dirname(store.fileOf(forwarded.id)), '../Attachments', forwarded.id);
  cpSync(join(folder, 'Attachments/114892'), detached, { recursive: true });
  expect((await mail('attachment', { id: forwarded.id, name: 'short.txt' })).records[0].text).toBe(
    readFileSync(join(detached, '2.2/short.txt'), 'utf8').trim(),
  );
  expect(await read('Messages/114895.partial.emlx')).toMatchObject({
    body: forwarded.body,
    attachments: forwarded.attachments,
  });
  const overrun = await read('Messages/136153.partial.emlx');
  expect(overrun.body).toContain('Lieben Gruß');
  expect(overrun.body).not.toContain('plist');
  expect(overrun.attachments).toEqual([expect.stringMatching(/^Really.*long_filename\.xls$/)]);
});
