import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseEmlx } from '../../src/apps/mail/content/emlx.ts';
import { slowTest } from '../support/extent.ts';
import { emlx } from '../support/mail-store.mjs';
import { mailWorld } from './world.ts';

const textOf = async (html) => (await parseEmlx(emlx(`Content-Type: text/html; charset=utf-8\n\n${html}`))).body;
const multipart = (kind, ...parts) =>
  `Content-Type: multipart/${kind}; boundary=b\n\n${parts.map((part) => `--b\n${part}\n`).join('')}--b--\n`;

describe('HTML', () => {
  test.each([
    '<div style="DISPLAY : none !important">X</div>',
    '<div style="dis/**/play:n\\6f ne">X</div>',
    '<div hidden><b>X</b></div>',
    '<span style="visibility:hidden">X</span>',
    '<span style="opacity:0">X</span>',
    '<span style="font-size:0"><i style="font-size:2em">X</i></span>',
    '<span style="font:1px/1px Arial">X</span>',
    '<div style="max-height:0;overflow:hidden">X</div>',
    '<div style="position:absolute;left:-9999px">X</div>',
    '<div style="text-indent:-100em">X</div>',
    '<span style="color:#FEFEFE">X</span>',
    '<font color="white">X</font>',
    '<span style="color:rgba(0,0,0,0)">X</span>',
    '<table bgcolor="#123456"><tr><td style="color:rgb(18,52,86)">X</td></tr></table>',
    '<style>.a > b, #c {display:none}</style><p class="a"><b>X</b></p><p id="c">X</p>',
    '<p class="a" style="display:block">X</p><style>@media screen{.a{display:none!important}}</style>',
    '<!-- X --><script>X</script><title>X</title><template>X</template><img alt="X" src="https://example.com/X">',
    '<a href="https://example.com/X"></a>',
    '<a href="https://example.com/X"><img alt="X" width="1"><img alt="X" hidden><img alt="X" style="height:0px"></a>',
    ...[
      '--c:white;color:var(--c)',
      'display:var(--d,none)',
      'font-size:calc(2px * (3 - 3))',
      'font-size:min(0px,1em)',
      'color:oklch(1 0 0)',
      'color:lab(100 0 0)',
      'color:color(srgb 1 1 1)',
      'color:color-mix(in srgb, white, snow)',
      'color:light-dark(white,black)',
      'background:linear-gradient(to right,red,#f00);color:red',
      'filter:opacity(0)',
      '-webkit-opacity:0',
      'content-visibility:hidden',
      'scale:0',
      'zoom:.01',
      'margin:0 0 0 -9999px',
      'position:absolute;inset:auto auto 9999px',
      'transform:translate3d(0,-9999px,0)',
      'transform:rotateY(90deg)',
      'block-size:0;overflow:auto',
      'text-indent:100%;overflow:hidden',
      'clip-path:polygon(0 0,0 0,0 0)',
      'display:none;display:nonsense',
    ].map((style) => `<div style="${style}">X</div>`),
    '<style>:root{--c:#fff} .a{color:var(--c)}</style><p class="a">X</p>',
    '<style>.a{display:none; .b{color:red}}</style><p class="a">X</p>',
    '<style>body{color:white} p{color:black}</style>X',
    '<div style="opacity:.2"><div style="opacity:.2">X</div></div>',
    '<svg><text fill="white">X</text><text display="none">X</text></svg><progress>X</progress><div popover>X</div>',
    '\u{e0058}\u200b',
  ])('drops what %s hides', async (html) => {
    expect(await textOf(`${html}<p>Seen</p>`)).toBe('Seen');
  });

  test.each([
    '<td style="font-size:0"><div style="font-size:14px">Seen</div></td>',
    '<div style="background:#000"><span style="color:#fff">Seen</span></div>',
    '<div style="background:url(a.png)"><span style="color:#fff">Seen</span></div>',
    '<style>.b{background-color:navy}</style><p class="b" style="color:white">Seen</p>',
    '<style>@media (max-width:480px){p{display:none}} @media print{p{display:none}}</style><p>Seen</p>',
    '<style>.x p, p:hover, p::before{display:none}</style><p>Seen</p>',
    '<style>p.a{display:block} p{display:none}</style><p class="a">Seen</p>',
    '<div style="visibility:hidden"><b style="visibility:visible">Seen</b></div>',
    '<div style="height:0;opacity:100%">Seen</div>',
    '<style>:root{--back:navy;--a:var(--a)}</style><p style="background:var(--back);color:white;opacity:var(--a)">Seen</p>',
    '<div style="background:linear-gradient(white,navy);color:white">Seen</div>',
    '<div style="position:absolute;right:70%;transform:translate(-50%,-50%);margin:0 auto;zoom:0">Seen</div>',
    '<div style="width:calc(100% - 20px);overflow:auto;font-size:clamp(1px,2vw,20px)">Seen</div>',
  ])('keeps what %s shows', async (html) => {
    expect(await textOf(html)).toBe('Seen');
  });

  test('keeps the shape of lists, tables, quotations and links', async () => {
    const html = `<h1>Plan &amp; <b>cost</b></h1><ol><li>One<li><p>Two</p></ol><table><tr><td>A<td><td>B</table>
      <a href="https://example.com/join">Join</a> <a href="https://example.com/">example.com</a>
      <blockquote>Old<br>text</blockquote><pre>a\n  b</pre>`;
    expect(await textOf(html)).toBe(
      'Plan & cost\n\n1. One\n2. Two\n\nA | B\n\nJoin (https://example.com/join) example.com\n\n> Old\n> text\n\na\n  b',
    );
  });

  const table = (...rows) => `<table>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`;
  const cells = (...texts) => texts.map((text) => `<td>${text}</td>`).join('');
  const outlook = (...texts) => cells(...texts.map((text) => `<p class=MsoNormal>${text}<o:p></o:p></p>`));

  test.each([
    [
      table(cells('Item', 'In', 'Out'), cells('Rent', '', '9'), cells('', '5', '')),
      'Item | In | Out\nRent |  | 9\n| 5',
    ],
    [table(outlook('Item', 'In', 'Out'), outlook('Rent', '&nbsp;', '9')), 'Item | In | Out\nRent |  | 9'],
    [table(cells('', 'A', '', '1<br>2'), cells('', 'B', '', table(cells('3')))), 'A | 1; 2\nB | 3'],
    [table('<td rowspan=2>A<td>B<td>C', cells('D', 'E'), '<td colspan=2>Sum<td>F'), 'A | B | C\n| D | E\nSum |  | F'],
    [table(cells('', '<p>One</p><p>Two</p>', ''), cells('', 'Three', '')), 'One\n\nTwo\n\nThree'],
    ['10<sup>2</sup> 2<sup>n<b>+</b>1</sup> H<sub>2</sub>O 1<sup>st</sup>', '10^2 2^(n+1) H_(2)O 1st'],
    ['<s>100 </s>80 <del>a <b>b</b></del> <strike>c</strike><s></s>', '~~100~~ 80 ~~a b~~ ~~c~~'],
    ['<i style="text-decoration:line-through">$9</i> $8<i style="vertical-align:super">50</i>', '~~$9~~ $8^50'],
    ['<ol start=5><li>A<ul><li>B</ul><li>C<li value=9>D<li>E</ol>', '5. A\n- B\n6. C\n9. D\n10. E'],
    ['<a href="https://example.com/j"><img alt="Join"></a>', '[image: Join] (https://example.com/j)'],
    ['<a href="https://example.com/j"><img src="a.png"></a>', '[image] (https://example.com/j)'],
    ['<a href="https://example.com/j"><img alt="Icon">Join</a>', 'Join (https://example.com/j)'],
    ['<ol reversed><li>A<li>B</ol>', '2. A\n1. B'],
  ])('keeps the figures of %s', async (html, text) => {
    expect(await textOf(html)).toBe(text);
  });

  test('a plain twin that the user never sees is not returned', async () => {
    const message = multipart(
      'alternative',
      'Content-Type: text/plain\n\nUnseen',
      'Content-Type: text/html\n\n<p>Seen</p>',
    );
    expect((await parseEmlx(emlx(message))).body).toBe('Seen');
  });
});

test('Windows-1252 keeps its quotes and euro sign', async () => {
  const message = Buffer.from('Content-Type: text/plain; charset=windows-1252\n\n\x93\x805\x94 \x9f', 'latin1');
  expect((await parseEmlx(emlx(message))).body).toBe('“€5” Ÿ');
});

slowTest('damaged and outsized files each cost one body, and say so', async () => {
  const { add, serve } = mailWorld();
  const nested = Array.from(
    { length: 200 },
    (_, n) => `Content-Type: multipart/mixed; boundary=b${n}\n\n--b${n}\n`,
  ).join('');
  const html = (text) => emlx(`Content-Type: text/html\n\n${text}`);
  const cases = [
    [Buffer.alloc(0), /damaged/],
    [Buffer.from('\x00\xff garbage'), /damaged/],
    [emlx(`Subject: a\n\n${'Torn '.repeat(50)}`).subarray(0, 60), /damaged/],
    [emlx('Content-Type: multipart/mixed; boundary=b\n\nNo part starts'), /damaged/],
    [emlx(nested), /damaged/],
    [emlx(`Content-Type: multipart/mixed; boundary=b\n\n${'--b\n\n'.repeat(50_000)}`), /damaged/],
    [emlx(`Subject: a\n\n${'\n'.repeat(3e6)}`), /damaged/],
    [html('<div>'.repeat(300_000)), /too complex/],
    [html(`<style>${'a{color:red}'.repeat(50_000)}</style>X`), /too complex/],
    [html(`<style>b ${'div '.repeat(30)}{color:red}</style>${'<div>'.repeat(400)}X`), /too complex/],
    [emlx('Content-Type: application/pkcs7-mime; name=smime.p7m\n\nAAAA'), /encrypted/],
    [emlx(multipart('mixed', 'Content-Type: text/plain\nX-Apple-Content-Length: 90\n\n')), /no body on this Mac/],
    [null, /no body on this Mac/],
    [
      emlx(multipart('mixed', '\nStart', `Content-Type: image/png\n\n${`${'A'.repeat(76)}\n`.repeat(200_000)}`)),
      /only its start/,
    ],
  ];
  const good = add({ body: 'Fine', thread: 1 });
  const { mail } = await serve();
  for (const [file, warning] of cases) {
    const id = add({ file, thread: 1, subject: 'Kept', cc: ['cy@example.com'], attachments: ['late.pdf'] });
    const { records, warnings } = await mail('read', { id });
    expect(warnings, `${file?.subarray(0, 80)}`).toEqual([expect.stringMatching(warning)]);
    expect(records[0]).toMatchObject({
      subject: 'Kept',
      cc: ['cy@example.com'],
      attachments: expect.arrayContaining(['late.pdf']),
    });
  }
  expect(await mail('thread', { id: good })).toMatchObject({ total: cases.length + 1 });
  expect((await mail('search', { search: 'fine' })).records).toMatchObject([{ id: good }]);
});

test('no garbling makes the reader throw', async () => {
  const whole = emlx(
    multipart(
      'mixed',
      'Content-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n<style>p{color:#fff}</style><p>Gru=DF</p>',
      'Content-Type: image/png; name="=?utf-8?B?w6QucG5n?="\nContent-Transfer-Encoding: base64\n\nAAAA',
    ),
  );
  const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 12 });
  const garbled = fc.asyncProperty(edits, fc.nat(whole.length), async (changes, length) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of changes) bytes[at] = byte;
    const { body, problem } = await parseEmlx(bytes.subarray(0, length));
    expect(body ?? problem).toBeTypeOf('string');
    expect(body ?? '').not.toContain('\0');
  });
  await fc.assert(garbled, { seed: 6, numRuns: 500 });
});
