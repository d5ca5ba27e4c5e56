import { encode } from 'gpt-tokenizer';
import { beforeAll, expect, test } from 'vitest';
import { mailWorld } from './world.ts';

const ANN = 'Ann Berger <ann@example.com>';
const ME = 'Max Weber <me@work.example>';
const ASKED = 'Can we move the review to Friday?\n\nThe room is booked until noon.';
const marked = (text) => text.replace(/^/gm, '> ');
const html = (text) => text.replaceAll('<', '&lt;').replaceAll('\n', '<br>');
const outlook = (from, text) =>
  `________________________________\nFrom: ${from}\nSent: Monday, March 1, 2027 9:00 AM\nTo: Team <team@example.com>\nSubject: RE: Review\n\n${text}`;

let world, server;
let thread = 0;
beforeAll(async () => {
  world = mailWorld();
  server = await world.serve({}, { isShared: true });
  return () => server.close();
});

/** The text that the thread shows of its last message. The first is from Ann. */
async function lastOf(...messages) {
  thread++;
  for (const [at, each] of messages.entries())
    world.add({ from: at % 2 ? ME : ANN, thread, ...(typeof each === 'string' ? { body: each } : each) });
  const last = (await server.mail('thread', { id: `t${thread}` })).records.at(-1);
  return last.body ?? last.bodyPreview;
}

test("twenty short replies that quote in Outlook's way take one call and under 2,500 tokens", async () => {
  const sent = world.store.addMailbox('A-WORK', 'Sent Items');
  const texts = Array.from(
    { length: 20 },
    (_, at) =>
      `Hello,\n\nOn point ${at + 1}, I checked the figures with the supplier again this morning. They can deliver ${100 + at} units by the end of the month, provided that we confirm the order this week and accept the revised freight terms. Please tell me whether that works for your side, so that I can proceed with them early next week.\n\nKind regards`,
  );
  let body = '';
  thread++;
  for (const [at, text] of texts.entries()) {
    const [from, to] = at % 2 ? [ME, ANN] : [ANN, ME];
    body = at === 0 ? text : `${text}\n\n${outlook(to, body)}`;
    const headers = [`Message-ID: <AM9PR03MB7${at}12C5D0E8F1A2B3C4D5E6F7A8B9@AM9PR03MB7012.eurprd03.prod.example.com>`];
    const subject = at === 0 ? 'Delivery terms' : 'RE: Delivery terms';
    const mailbox = at % 2 ? sent : world.boxes.inbox;
    world.add({ from, to: [to], subject, thread, headers, mailbox, flags: at % 2 ? 0 : 4, html: html(body) });
  }
  const { content } = await server.raw('mail_read', { action: 'thread', id: `t${thread}` });
  const { records, nextCursor } = await server.mail('thread', { id: `t${thread}` });
  expect([records.map((each) => each.body ?? each.bodyPreview), nextCursor]).toEqual([texts, undefined]);
  expect(encode(texts.join('\n')).length).toBeGreaterThan(1_350);
  expect(encode(content.map(({ text }) => text).join('\n')).length).toBeLessThan(2_500);
});

test.each([
  ['Outlook', outlook(ANN, ASKED)],
  [
    'old Outlook',
    `-----Original Message-----\nFrom: Berger, Ann\nSent: 1 March 2027 09:00\nTo: Max Weber;\n Bo Li\nCc: Cy\nSubject: Review\nImportance: High\n\n${ASKED}`,
  ],
  [
    'German Outlook',
    `Von: Ann Berger [mailto:ann@example.com]\nGesendet: Montag, 1. März 2027 09:00\nAn: Max\nBetreff: Review\n\n${ASKED}`,
  ],
  ['French Outlook', `De\xa0: ${ANN}\nEnvoyé\xa0: lundi 1 mars 2027 09:00\nÀ\xa0: Max\nObjet\xa0: Review\n\n${ASKED}`],
  ['Spanish Outlook', `De: ${ANN}\nEnviado el: lunes, 1 de marzo de 2027 9:00\nPara: Max\nAsunto: Review\n\n${ASKED}`],
  ['Japanese Outlook', `差出人: ${ANN}\n送信日時: 2027年3月1日 9:00\n宛先: Max\n件名: Review\n\n${ASKED}`],
  [
    'QQ Mail',
    `------------------ 原始邮件 ------------------\n发件人：${ANN}\n发送时间：2027年3月1日\n收件人：Max\n主题：Review\n\n${ASKED}`,
  ],
  [
    'Gmail, wrapped',
    `On Mon, Mar 1, 2027 at 9:00 AM Ann Berger <\nann@example.com> wrote:\n\n${marked(ASKED.replace('to ', 'to\n'))}`,
  ],
  ['Japanese Gmail', `2027年3月1日(月) 9:00 ${ANN}:\n\n${marked(ASKED)}`],
  ['Russian Gmail', `пн, 1 мар. 2027 г. в 09:00, ${ANN}:\n${marked(ASKED)}`],
  ['Apple Mail', marked(`Am 01.03.2027 um 09:00 schrieb ${ANN}:\n\n${ASKED}`)],
  ['Thunderbird', `Le 01/03/2027 à 09:00, Ann Berger a écrit :\n${marked(ASKED)}`],
  ['GroupWise', `>>> ${ANN} 3/1/2027 9:00 AM >>>\n${ASKED}`],
  ['Zoho', `---- On Mon, 01 Mar 2027 09:00:00 +0100 ${ANN} wrote ---\n\n${ASKED}`],
  ['Android', `---- Ann Berger wrote ----\n\n${ASKED}`],
  ['Horde', `Quoting ${ANN}:\n\n${marked(ASKED)}`],
  ['Korean Thunderbird', `27. 3. 1. 09:00에 Ann Berger 이(가) 쓴 글:\n${marked(ASKED)}`],
  [
    'NetEase',
    `| 发件人 | ${ANN} |\n| 发送日期 | 2027年03月01日 09:00 |\n| 收件人 | Max |\n| 主题 | Review |\n${ASKED}`,
  ],
  ['Arabic Outlook', `\u200fمن: Ann Berger\n\u200fتم الإرسال: 1 مارس 2027\nإلى: Max\nالموضوع: Review\n\n${ASKED}`],
  ['Estonian Outlook', `Saatja: ${ANN}\nSaadetud: 1. märts 2027 9:00\nAdressaat: Max\nTeema: Review\n\n${ASKED}`],
  ['Hindi Outlook', `प्रेषक: ${ANN}\nभेजा गया: 1 मार्च 2027 09:00\nप्रति: Max\nविषय: Review\n\n${ASKED}`],
  ['Outlook, through a list', outlook('all@example.org <all@example.org> On Behalf Of Ann Berger', ASKED)],
  ['Yahoo', `On Monday, March 1, 2027 at 09:00:00 AM EST, ${ANN} wrote:\n\n${ASKED}`],
])('the quoting of %s is cut, but not if the quoted text was changed', async (_, quoted) => {
  expect(await lastOf(ASKED, `Yes.\n\n${quoted}`)).toBe('Yes.');
  const changed = `Yes.\n\n${quoted.replace('noon', 'ten')}`;
  expect(await lastOf(ASKED, changed)).toBe(changed.replaceAll('\n> \n', '\n>\n'));
});

test.each([
  [
    'answers typed into the quotation',
    ['Friday? Yes or no?\n\nYes or no to lunch?'],
    `See below.\n\n${outlook(ANN, 'Friday? Yes or no?\n\nYes\n\nYes or no to lunch?\n\nYes')}`,
  ],
  ['the same word from someone else', ['Approved.'], `FYI\n\n${outlook('The Boss <boss@example.com>', 'Approved.')}`],
  [
    'answers between quotations',
    [ASKED],
    '> Can we move the review to Friday?\nYes.\n\n> The room is booked until noon.\nThen at one.',
  ],
  ['an itinerary', [ASKED], 'Booked.\n\nFrom: Berlin\nTo: Lisbon\nDate: 1 March'],
  ['a ticket in the name of a sender', [ASKED], 'Booked.\n\nFrom: Ann Berger\nTo: Lisbon\nDate: 1 March'],
  [
    'the details of a meeting',
    ['Thanks'],
    `Here:\n\nHost: ${ANN}\nWhen: 1 March 2027 9:00\nWhere: Room 4\nCode: 12\n\nThanks`,
  ],
  ['a sentence before a quotation that is new', [ASKED], 'In 2026 Ann wrote:\n> Never on Fridays.'],
  ['a hidden message', [{ body: ASKED, deleted: true }], `Yes.\n\n${outlook(ANN, ASKED)}`],
])('a thread keeps %s', async (_, earlier, body) => {
  expect(await lastOf(...earlier, body)).toBe(body);
});

test('links, a signature below and a disclaimer do not keep a quotation from being cut', async () => {
  const linked = {
    html: '<p>See <a href="https://example.com/p">the plan</a></p><ul><li>Ask <b>bo@example.com</b></ul>',
  };
  const asText = 'See the plan<https://example.com/p>\n\n  *   Ask *bo@example.com*<mailto:bo@example.com>';
  expect(await lastOf(linked, `Yes.\n\n${outlook(ANN, asText)}`)).toBe('Yes.');
  expect(await lastOf(ASKED, `Yes.\n\nOn 1/3/27, Ann Berger wrote:\n${marked(ASKED)}\n\n--\nMax`)).toMatch(
    /^Yes.\n+--\nMax$/,
  );
  const notice =
    'This message is confidential. If you are not its intended recipient, please delete it and tell the sender.';
  const second = `Yes.\n\n${outlook(ANN, ASKED)}\n\n${notice}`;
  expect(await lastOf(ASKED, second)).toMatch(new RegExp(`^Yes.[^?]*\\[…\\]\n+${notice}$`));
  expect(await lastOf(ASKED, second, `Good.\n\n${outlook(ME, second)}\n\n${notice}`)).toBe('Good.');
});

test('a long quotation above the answer keeps only its end', async () => {
  const long = `${'Some background on the plan.\n'.repeat(30)}Shall we?`;
  expect(await lastOf(long, `${marked(long)}\n\nYes.`)).toBe(
    '> […]\n> Some background on the plan.\n> Shall we?\n\nYes.',
  );
});

test('subject, recipients and mailbox come where they change, and always with detail', async () => {
  thread++;
  world.add({ thread, subject: 'Plan', from: ANN, to: [ME] });
  world.add({ thread, subject: 'Re: Plan', from: ANN, to: [ME] });
  world.add({ thread, subject: 'Budget', from: ANN, to: [ME, 'bo@example.com'], mailbox: world.boxes.archive });
  const fields = async (detail) =>
    (await server.mail('thread', { id: `t${thread}`, detail })).records.map(({ subject, to, mailbox }) => [
      subject,
      to,
      mailbox,
    ]);
  const [first, third] = [
    ['Plan', [ME], 'Work/INBOX'],
    ['Budget', [ME, 'bo@example.com'], 'Work/Archive'],
  ];
  expect(await fields()).toEqual([first, [undefined, undefined, undefined], third]);
  expect(await fields(true)).toEqual([first, ['Re: Plan', [ME], 'Work/INBOX'], third]);
});
