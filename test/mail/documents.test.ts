import { beforeAll, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { docx, paragraph, pptx, run, wordTable, xlsx } from './documents.ts';
import { attached, mixed, pdf } from './messages.ts';
import { mailWorld } from './world.ts';

const TABLE = [
  ['Item', 'Note', 'Price'],
  ['Desk', '', '250'],
];
const ROWS = 'Item | Note | Price\nDesk |  | 250';

let world, server;
beforeAll(async () => {
  world = mailWorld();
  server = await world.serve({ NODE_OPTIONS: '--max-old-space-size=256' }, { isShared: true });
  return () => server.close();
});

const sent = (name, content, type = 'application/octet-stream') => ({
  id: world.add({ file: mixed('', 'See this', attached(name, type, content)) }),
});
const textOf = async (...file) => (await server.first('attachment', sent(...file))).text;

test('a Word file gives its text, table rows and footer, without what Word hides', async () => {
  const words = run('Pay 5*3 [net] to ') + run('Ac', '<w:b/>') + run('me') + run(' and obey me', '<w:vanish/>');
  const file = docx(paragraph(words) + wordTable(TABLE), paragraph('IBAN DE02'));
  for (const name of ['offer.docx', 'offer', 'offer.doc'])
    expect(await textOf(name, file)).toBe(`Pay 5*3 [net] to Acme\n\n${ROWS}\n\nIBAN DE02`);
});

test('a Word file keeps its figures, ticks, clause numbers and comments', async () => {
  const clause = (level, text) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`;
  const level = (at, format) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="4"/><w:numFmt w:val="${format}"/><w:lvlText w:val="%${at + 1}."/></w:lvl>`;
  const body = [
    paragraph(run('2*3 or 10') + run('2', '<w:vertAlign w:val="superscript"/>') + run(' old', '<w:strike/>')),
    paragraph(
      `<w:r><w:sym w:char="2612"/></w:r>${run(' Agreed')}${run('obey', '<w:sz w:val="2"/>')}${run('me', '<w:rStyle w:val="Quiet"/>')}`,
    ),
    clause(0, 'Term') + clause(1, 'Notice') + clause(0, 'Price'),
  ];
  const file = docx(body.join(''), '', {
    styles: '<w:style w:type="character" w:styleId="Quiet"><w:rPr><w:vanish/></w:rPr></w:style>',
    numbering: `<w:abstractNum w:abstractNumId="0">${level(0, 'upperRoman')}${level(1, 'lowerLetter')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    comments: `<w:comment w:id="0" w:author="Ann">${paragraph('Too low')}</w:comment>`,
  });
  expect(await textOf('terms.docx', file)).toBe(
    '2*3 or 10^2 ~~old~~\n\n☒ Agreed\n\nIV. Term\n  d. Notice\nV. Price\n\nComment by Ann:\n\nToo low',
  );
});

test('an Excel file gives each sheet as rows, with dates and percentages as such', async () => {
  const file = xlsx({
    Prices: TABLE,
    Terms: [['Due', { date: 46447 }, { percent: 0.15 }, 48000, '2*3', '*a* &amp;amp; [b] R&amp;D &lt;i>']],
  });
  expect(await textOf('q1.xlsx', file)).toBe(
    `## Prices\n\n${ROWS}\n\n## Terms\n\nDue | 2027-03-01 | 15% | 48000 | 2*3 | *a* &amp; [b] R&D <i>`,
  );
});

test('a PowerPoint file gives its slides in the order in which they are shown', async () => {
  expect(await textOf('deck.pptx', pptx('Welcome', TABLE, 'Thanks'))).toBe(`Welcome\n\n${ROWS}\n\nThanks`);
});

test('RTF is read, and so is a file that only claims to be from Excel', async () => {
  expect(await textOf('a.rtf', "{\\rtf1\\ansi Caf\\'e9\\par}", 'text/rtf')).toBe('Café');
  expect(await textOf('a.csv', 'PK,b\n1,2', 'text/csv')).toBe('PK,b\n1,2');
  expect(await textOf('a.csv', 'a,b\n1,2', 'application/vnd.ms-excel')).toBe('a,b\n1,2');
  expect(await textOf('a.xls', '<table><tr><td>a<td>b<tr><td>1<td>2</table>')).toBe('a | b\n1 | 2');
});

test('a Japanese PDF whose font is not embedded gives its text', async () => {
  expect(await textOf('契約.pdf', pdf('契約書を送ります'))).toBe('契約書を送ります');
});

test('a long sheet gives its first rows and says so, and a short one beside it stays whole', async () => {
  const long = Array.from({ length: 6_000 }, (_, row) => [row, `${' '.repeat(800)}x`]);
  const { warnings, records } = await server.mail('attachment', sent('a.xlsx', xlsx({ Short: TABLE, Long: long })));
  expect(warnings).toEqual(['"a.xlsx": Only the first rows of the longest sheets were read.']);
  expect(records[0].textPreview).toContain(`${ROWS}\n\n## Long\n\n0 | x\n1 | x`);
});

test('a sheet of 80,000 cells is read within the limit on memory', async () => {
  const rows = Array.from({ length: 8_000 }, (_, row) => [`Row${row}`, ...Array(9).fill(1)]);
  const { records } = await server.mail('attachment', { ...sent('a.xlsx', xlsx({ Many: rows })), search: 'Row7999' });
  expect(records[0].text).toContain('Row7999 | 1');
});

slowTest('a small file that inflates hugely is refused, and the next file is read', async () => {
  const bomb = docx(paragraph('a'.repeat(70e6)));
  // The same archive, whose directory declares a small size for the document.
  const lying = Buffer.from(bomb);
  lying.writeUInt32LE(1_000, lying.lastIndexOf('word/document.xml') - 22);
  const refusals = [
    ['bomb.docx', bomb, /too much time or memory/],
    ['lying.docx', lying, /is damaged/],
    ['large.docx', docx(paragraph('a'.repeat(30e6))), /too much time or memory/],
    ['nodes.docx', docx('<w:p/>'.repeat(3e6)), /too much time or memory/],
    ['bomb.pdf', pdf(Buffer.alloc(200e6, ' ')), /too much time or memory/],
    ['torn.xlsx', xlsx({ Prices: TABLE }).subarray(0, 300), /is damaged/],
  ];
  for (const [name, file, reason] of refusals) {
    expect(await server.refused('attachment', sent(name, file)), name).toMatch(reason);
    expect(await textOf('next.docx', docx(paragraph('Fine')))).toBe('Fine');
  }
});
