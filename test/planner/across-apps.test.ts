import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { everyApp, GUEST } from '../support/every-app.ts';
import { onMac } from '../support/osascript.ts';
import { dayFromToday, serve, tempFolder } from '../support/product.ts';
import { editItemFile } from '../support/stores.ts';

const day = (days) => dayFromToday(days, 'America/New_York');
const outline = ({ records }) =>
  records.map(({ kind, title, subject, name, email }) => `${kind}: ${title ?? subject ?? email ?? name}`);

async function start() {
  const mac = everyApp();
  const server = await serve({ env: mac.env });
  const weekly = { startDate: `${day(-12)}T10:00`, endDate: `${day(-12)}T11:00`, recurrence: { frequency: 'weekly' } };
  const { id } = await server.one('calendar_events', { action: 'create', title: 'Budget meeting', ...weekly });
  const people = `ORGANIZER:mailto:host@example.com\r\nATTENDEE;PARTSTAT=ACCEPTED:mailto:${GUEST}\r\nATTENDEE;CUTYPE=ROOM:mailto:room@example.com`;
  editItemFile(server.env, id, (text) => text.replace('BEGIN:VEVENT', `$&\r\n${people}`));
  await server.call('reminders_tasks', {
    action: 'create',
    items: [
      { title: 'Print the budget' },
      { title: 'Slides', note: 'For the budget meeting' },
      { title: 'Book a meeting room' },
    ],
  });
  return { mac, server, id };
}

describe.skipIf(onMac)('across apps', () => {
  test('one search looks in every app, within each allowlist', async () => {
    const { server } = await start();
    const found = await server.call('planner', { action: 'search', search: 'BUDGET' });
    expect(outline(found)).toEqual([
      'reminder: Print the budget',
      'reminder: Slides',
      'event: Budget meeting',
      'event: Budget meeting',
      'note: Budget draft',
      'mail: Budget figures',
      'contact: Budget office',
    ]);
    expect([found.records[2].startDate.slice(0, 10), found.warnings, found.window]).toEqual([
      day(2),
      undefined,
      undefined,
    ]);
    expect(outline(await server.call('planner', { action: 'search', search: 'water' }))).toEqual([
      'shortcut: Log water',
    ]);
    const few = await server.call('planner', { action: 'search', search: 'budget', limit: 1 });
    expect([few.total, few.warnings]).toEqual([5, [expect.stringContaining('calendar 1 of 2, reminders 1 of 2')]]);
  });

  test('a search finds a word in the body of a mail, and dates bound events, notes and mail', async () => {
    const { server } = await start();
    const search = (input) => server.call('planner', { action: 'search', ...input });
    expect(outline(await search({ search: 'totals see' }))).toEqual(['mail: Budget figures']);
    const window = { startDate: day(-6), endDate: day(-3) };
    const dated = await search({ search: 'budget', ...window });
    expect(dated.records.filter(({ kind }) => ['event', 'mail'].includes(kind))).toMatchObject([
      { kind: 'event', startDate: expect.stringContaining(day(-5)) },
    ]);
    expect(dated.window).toEqual(window);
    expect(dated.records.filter(({ kind }) => kind === 'note')).toEqual([]);
  });

  test('a brief has the next occurrence, its people, their mail, and what mentions it', async () => {
    const { server, id } = await start();
    const brief = await server.call('planner', { action: 'brief', id });
    expect(outline(brief)).toEqual([
      'event: Budget meeting',
      'person: host@example.com',
      `person: ${GUEST}`,
      'contact: Budget office',
      'mail: Budget figures',
      'note: Budget draft',
      'reminder: Slides',
      'reminder: Print the budget',
    ]);
    expect(brief.records.slice(0, 3)).toMatchObject([
      { startDate: expect.stringContaining(day(2)) },
      { isOrganizer: true },
      { status: 'accepted' },
    ]);
    expect((await server.one('planner', { action: 'brief', id, occurrenceDate: day(9) })).startDate).toContain(day(9));
    expect(await server.refusal('planner', { action: 'brief', id: 'none' })).toMatch(/^not_found/);
  });

  test('a brief for an event with no people guesses them from its title, and says so', async () => {
    const { mac, server } = await start();
    const { mail, inbox, book, team } = mac.stores;
    book.addCard({ firstName: 'Anna', lastName: 'Schmidt', emails: ['as@example.org'], groups: [team] });
    book.addCard({ firstName: 'Anna', lastName: 'Berg', groups: [team] });
    book.addCard({ firstName: 'Anna', lastName: 'Hidden' });
    const old = { mailbox: inbox, to: ['me@work.example'], received: Math.floor(Date.now() / 1000) - 200 * 86_400 };
    mail.addMessage({ ...old, from: 'as@example.org', subject: 'Table booked', body: 'At the harbour.' });
    mail.addMessage({ ...old, from: 'Ravi Menon <rm@example.org>', subject: 'Hello', body: 'Soon?' });
    const guesses = async (title) => {
      const { id } = await server.one('calendar_events', { action: 'create', title, startDate: day(1) });
      const { records } = await server.call('planner', { action: 'brief', id });
      return outline({ records: records.filter(({ isGuess }) => isGuess) });
    };
    expect(await guesses('Lunch with Anna Schmidt')).toEqual(['contact: Anna Schmidt', 'mail: Table booked']);
    expect(await guesses('Call Anna')).toEqual(['contact: Anna Berg', 'contact: Anna Schmidt', 'mail: Table booked']);
    expect(await guesses('Coffee with Ravi Menon about hiring')).toEqual(['mail: Hello']);
    expect(await guesses('Lunch')).toEqual([]);
  });

  test('a brief never counts the user among the people, and shows a thread once', async () => {
    const { mac, server, id } = await start();
    const { mail, inbox, book, team } = mac.stores;
    const own = 'me@home.example';
    editItemFile(server.env, id, (text) => text.replace('BEGIN:VEVENT', `$&\r\nATTENDEE:mailto:${own.toUpperCase()}`));
    const me = book.rowOf(book.addCard({ firstName: 'Kim', emails: [own], groups: [team] }));
    if (!book.get("SELECT 1 FROM pragma_table_info('ZABCDRECORD') WHERE name = 'ZCONTAINERWHERECONTACTISME'"))
      book.database.exec('ALTER TABLE ZABCDRECORD ADD ZCONTAINERWHERECONTACTISME');
    book.all('UPDATE ZABCDRECORD SET ZCONTAINERWHERECONTACTISME = 1 WHERE Z_PK = ?', me);
    const now = { mailbox: inbox, to: [own], received: Math.floor(Date.now() / 1000) };
    mail.addMessage({ ...now, from: 'shop@example.org', subject: 'Sale' });
    mail.addMessage({ ...now, from: GUEST, subject: 'Re: Budget figures', thread: 1 });
    const brief = async (event) =>
      outline(await server.call('planner', { action: 'brief', id: event })).filter((line) => /^(pe|co|ma)/.test(line));
    expect(await brief(id)).toEqual([
      'person: host@example.com',
      `person: ${GUEST}`,
      'contact: Budget office',
      'mail: Re: Budget figures',
    ]);
    const unlisted = await server.one('calendar_events', {
      action: 'create',
      title: 'Kim at dentist',
      startDate: day(1),
    });
    expect(await brief(unlisted.id)).toEqual([]);
  });

  test('a search across apps counts mail when it explains itself, and reads a weekday of mail as past', async () => {
    const { server } = await start();
    const search = (input) => server.call('planner', { action: 'search', ...input });
    expect((await search({ search: 'Lisbon figures' })).warnings).toContain(
      'Without "Lisbon", this search has 1 result: call planner again with search: "figures".',
    );
    const tomorrow = new Date(day(1)).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' });
    const dated = await search({ search: 'figures', startDate: tomorrow });
    expect(outline(dated)).toEqual(['mail: Budget figures']);
    expect(dated.warnings).toContain(`Mail and notes lie in the past, so they were searched from ${day(-6)}.`);
  });

  test('in private mode a brief gives away no attendee, by name or by way of their mail', async () => {
    const { server: open, id } = await start();
    const server = await serve({ env: { ...open.env, CALENDAR_CALENDARS: '*' }, args: ['--private'] });
    const brief = await server.call('planner', { action: 'brief', id, detail: true });
    expect(outline(brief)).toEqual(['event: Budget meeting', 'note: Budget draft', 'reminder: Print the budget']);
    expect(JSON.stringify(brief)).not.toContain('example.com');
  });

  test('an app that fails costs its own part, and a search in which all fail is an error', async () => {
    const { mac, server, id } = await start();
    rmSync(join(mac.library, 'Mail'), { recursive: true });
    for (const input of [
      { action: 'search', search: 'budget' },
      { action: 'brief', id },
    ]) {
      const result = await server.call('planner', input);
      expect(outline(result)).toContain('note: Budget draft');
      expect(result.warnings).toEqual([expect.stringMatching(/^Nothing from mail is included\. \w+: /)]);
    }
    const alone = await serve({ env: { ...mac.env, APPLE_EVENTS_APPS: 'mail', APPLE_EVENTS_LIBRARY: tempFolder() } });
    expect(await alone.refusal('planner', { action: 'search', search: 'budget' })).toMatch(/Mail/);
  });
});
