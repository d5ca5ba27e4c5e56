// Mail's message files: each gives its text or a problem, and never anything that a person could not see.
import assert from 'node:assert/strict';
import { parseEmlx } from '../../../src/apps/mail/content/emlx.ts';
import { mutateText, pick } from '../mutate.mjs';

/** Applying a page's styles has a deadline of two seconds. */
export const CASE_MS = 3_000;

const HEAD =
  'From: Ann <ann@example.com>\nTo: =?utf-8?q?Bj=C3=B6rn?= <b@example.com>, Team: c@example.com;\nMessage-ID: <1@a>\n';
const PAGE = `<html><head><style>/* a */ @media (max-width: 600px) { .a > p:not(.b), td { display: none } } .c { color: #333 }</style></head>
<body><div class="a" style="font: 12px/1 serif; background: rgb(255, 255, 255)"><p>Hello &amp; <a href="https://example.com/">welcome</a></p>
<ol><li>One<blockquote><pre> two</pre></blockquote></ol><table><tr><td>a<td><img src="data:image/png;base64,AAAA"></table></div></body></html>`;
const HTML = 'Content-Type: text/html; charset=utf-8\n\n';
const SAMPLES = [
  `${HEAD}Content-Type: text/plain; charset=windows-1252; format=flowed\nContent-Transfer-Encoding: quoted-printable\n\n=93Hi=94 \nthere=\n> quoted\n`,
  HEAD + HTML + PAGE,
  `${HEAD}Content-Type: multipart/mixed; boundary="b"\n\n--b\n${HTML}${PAGE}\n--b\nContent-Type: message/rfc822\n\n${HEAD}\nInner\n--b
Content-Disposition: attachment; filename*=utf-8''caf%C3%A9.pdf\nContent-Transfer-Encoding: base64\n\nJVBERi0=\n--b--\n`,
];
const tokens = [
  ...'<div> <p> <br> <a> <style> </style> <!-- /* { } ( , \\41 * :has( &#x202e; &#0; =E2=80=AE =?utf-8?b?4oCu?= --b\n a@b, <?xml'.split(
    ' ',
  ),
  ...[' ', 'p ', 'rgb(', 'data:image/png;base64,', 'Content-Type: multipart/mixed; boundary=b\n\n--b\n'],
];
const HIDDEN = 'zqzq';
const UNSEEN = /(?![\t\n])\p{Cc}|[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/u;

const filed = (message) => `${Buffer.byteLength(message)}\n${message}<?xml version="1.0"?>\n<plist/>\n`;

export function generate(random) {
  const change = (text) => mutateText(random, text, { tokens, longest: 400_000 });
  return pick(random, [
    () => change(filed(pick(random, SAMPLES))),
    () => filed(change(pick(random, SAMPLES))),
    () => filed(`${HEAD}${HTML}<p style="display:none !important">${HIDDEN}</p>${change(PAGE)}`),
  ])();
}

const textsIn = (value) =>
  value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : typeof value === 'string' ? [value] : [];

export async function check(file) {
  const { problem, ...fields } = await parseEmlx(Buffer.from(file));
  assert.ok(problem || fields.body !== undefined, 'There is neither a body nor a problem');
  assert.ok(!fields.body?.includes(HIDDEN), 'Hidden text is shown');
  for (const [name, value] of Object.entries(fields))
    assert.ok(!UNSEEN.test(textsIn(value).join(' ')), `${name} holds a character that cannot be seen`);
}
