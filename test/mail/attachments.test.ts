import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { emlx } from '../support/mail-store.mjs';
import { environment, runCli, tempFolder } from '../support/product.ts';
import { attached, invitation, mixed, multipart, pdf, textPart } from './messages.ts';
import { mailWorld } from './world.ts';

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const ANY = 'application/octet-stream';

test('an attachment gives its text or picture, or says why it cannot', async () => {
  const { add, serve } = mailWorld();
  const readable = [
    ['a.txt', 'text/plain; charset=us-ascii', 'Grüße', 'Grüße'],
    ['b.csv', ANY, Buffer.from('\ufeffa;ü', 'utf16le'), 'a;ü'],
    ['c.txt', 'text/plain', Buffer.from('\x805 caf\xe9', 'latin1'), '€5 café'],
    ['g.txt', 'text/plain', Buffer.from('caf\xe9', 'latin1'), 'café'],
    ['d.txt', 'text/plain; charset=koi8-r', Buffer.from('c4c1', 'hex'), 'да'],
    ['e.html', 'text/html', '<p>Seen</p><p hidden>Unseen</p>', 'Seen'],
    ['f.ics', 'text/calendar', 'BEGIN:VCALENDAR', 'BEGIN:VCALENDAR'],
    ['invoice', ANY, pdf('Total: 42 EUR'), 'Total: 42 EUR'],
  ];
  const unreadable = [
    ['scan.pdf', 'application/pdf', pdf(''), /^unsupported.*scan/],
    ['torn.pdf', 'application/pdf', '%PDF-1.4 torn', /^unsupported.*damaged/],
    ['a.zip', 'application/zip', 'PK', /^unsupported.*mail save/],
    ['huge.png', 'image/png', Buffer.concat([PNG, Buffer.alloc(4e6)]), /^limit_exceeded/],
    ['later.txt', 'text/plain', undefined, /^not_found.*download/],
  ];
  const parts = [...readable, ...unreadable, ['a.txt', ANY, PNG]].map((part) => attached(...part.slice(0, 3)));
  const id = add({ file: mixed('', 'See these', ...parts) });
  const server = await serve();
  for (const [name, , , text] of readable) expect((await server.first('attachment', { id, name })).text).toBe(text);
  for (const [name, , , error] of unreadable) expect(await server.refused('attachment', { id, name })).toMatch(error);
  const { content } = await server.raw('mail', { action: 'attachment', id, name: 'A (2).txt' });
  expect(content.at(-1)).toEqual({ type: 'image', mimeType: 'image/png', data: PNG.toString('base64') });
  expect(await server.refused('attachment', { id })).toMatch(/^invalid_input.*"a.txt", "b.csv"/);
  expect(await server.refused('attachment', { id, name: '../a.txt' })).toMatch(/^not_found/);
  expect(await server.refused('attachment', { id: add() })).toMatch(/^not_found.*no attachments/);

  const long = 'Line of text\n'.repeat(3_000).trim();
  const input = { action: 'attachment', id: add({ file: mixed('', '', attached('long.txt', 'text/plain', long)) }) };
  expect((await server.all('mail', input)).map(({ textPreview }) => textPreview).join('')).toBe(long);
});

test('detached parts are found by number, also in an attached message, and the command line saves any', async () => {
  const { add, store, serve, env } = mailWorld();
  const inner = multipart('inner', textPart('Code QX7'), attached('', 'application/zip'));
  const message = `Content-Type: message/rfc822\nContent-Disposition: attachment\n\nFrom: Air <air@example.com>\nSubject: Booking\n${inner}`;
  const parts = [attached('missing.txt', 'text/plain'), attached('header.txt', 'text/plain'), message];
  const id = add({ file: mixed('', 'FYI', ...parts), isPartial: true });
  for (const [path, content] of Object.entries({ '3/disk.txt': 'On disk', '4.2/tickets.zip': 'PK\0\xff' })) {
    const file = join(dirname(store.fileOf(id)), '../Attachments', id, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  const { first, ids } = await serve();
  expect(await first('read', { id })).toMatchObject({
    body: 'FYI',
    attachments: ['missing.txt', 'header.txt', '(message/rfc822)', 'tickets.zip'],
    attachedMessages: [{ from: 'Air <air@example.com>', subject: 'Booking', body: 'Code QX7' }],
  });
  expect((await first('attachment', { id, name: 'header.txt' })).text).toBe('On disk');
  expect(await ids({ search: 'qx7 tickets' })).toEqual([id]);
  const output = join(tempFolder(), 'saved.zip');
  const save = (...more) => runCli(['mail', 'save', id, 'tickets.zip', '-o', output, ...more], environment(env));
  expect([save().status, readFileSync(output, 'utf8')]).toEqual([0, 'PK\0\xff']);
  expect([save().stderr, save('--force').status]).toEqual([expect.stringMatching(/^conflict/), 0]);
});

test('an invitation is shown, alone or beside text, and imported by the id of its message', async () => {
  const { add, serve, env } = mailWorld();
  const part = (title) => `Content-Type: text/calendar; method=REQUEST\n\n${invitation(title)}`;
  const twice = add({
    file: mixed('', 'Come', part('Review'), attached('i.ics', 'application/ics', invitation('Review'))),
  });
  const alone = add({ file: emlx(part('Lunch')) });
  const settings = { APPLE_EVENTS_APPS: 'mail,calendar' };
  const { first, call, refusal } = await serve(settings);
  const times = { startDate: '2027-03-10T09:00:00-05:00', endDate: '2027-03-10T10:00:00-05:00' };
  const shown = { ...times, location: 'Room 4', organizer: 'Ann', method: 'request' };
  expect((await first('read', { id: twice })).invitation).toEqual({ title: 'Review', ...shown });
  expect((await first('read', { id: alone })).invitation).toEqual({ title: 'Lunch', ...shown });
  const two = add({ file: mixed('', '', part('Out'), part('Back')) });
  expect((await first('read', { id: two })).invitation).toMatchObject({
    title: 'Out',
    otherEvents: [{ title: 'Back' }],
  });
  for (const [messageId, total] of [
    [twice, 1],
    [twice, 0],
    [two, 2],
  ])
    expect((await call('calendar_events', { action: 'import', messageId })).total).toBe(total);
  expect(runCli(['events', 'import', '--message-id', alone], environment({ ...env, ...settings })).stdout).toContain(
    'Lunch',
  );
  expect(await refusal('calendar_events', { action: 'import', messageId: add() })).toMatch(/^not_found.*no invitation/);
  const withoutMail = await serve({ APPLE_EVENTS_APPS: 'calendar' });
  expect(await withoutMail.refusal('calendar_events', { action: 'import', messageId: alone })).toMatch(/^forbidden/);
});

test('an import from a mail says when its sender is not the organiser', async () => {
  const { add, serve } = mailWorld();
  const { call } = await serve({ APPLE_EVENTS_APPS: 'mail,calendar' });
  const importFrom = async (from, text) => {
    const messageId = add({ from, file: emlx(`Content-Type: text/calendar\n\n${text}`) });
    return (await call('calendar_events', { action: 'import', messageId })).warnings.join();
  };
  expect(await importFrom('Ann <Ann@example.com>', invitation('Lunch'))).not.toContain('sender');
  const update = invitation('Lunch').replace('LOCATION:Room 4', 'SEQUENCE:1');
  expect(await importFrom('Ann <eve@example.net>', update)).toContain(
    'sender "eve@example.net" is not the organiser "ann@example.com"',
  );
});
