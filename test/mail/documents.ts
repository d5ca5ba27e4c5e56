/** Word, Excel and PowerPoint files with the parts that a reader needs. */
import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
const EXCEL = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;
const SLIDES = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;

const each = (items, write) => items.map(write).join('');

function relations(...targets) {
  const links = each(
    targets,
    ([type, to], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${to}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links}</Relationships>`;
}

function archive(main, parts) {
  const all = Object.entries({ '_rels/.rels': relations(['officeDocument', main]), ...parts });
  return Buffer.from(zipSync(Object.fromEntries(all.map(([name, text]) => [name, strToU8(text)])), { level: 1 }));
}

export const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text) => `<w:p>${text.startsWith('<') ? text : run(text)}</w:p>`;
export const wordTable = (rows) =>
  `<w:tbl>${each(rows, (row) => `<w:tr>${each(row, (cell) => `<w:tc>${paragraph(cell)}</w:tc>`)}</w:tr>`)}</w:tbl>`;

/** `others` are further parts by name, such as `styles`, each without its outermost element. */
export function docx(body, footer = '', others = {}) {
  return archive('word/document.xml', {
    'word/document.xml': `<w:document ${WORD}><w:body>${body}<w:sectPr/></w:body></w:document>`,
    'word/footer1.xml': `<w:ftr ${WORD}>${footer}</w:ftr>`,
    ...Object.fromEntries(
      Object.entries(others).map(([name, xml]) => [`word/${name}.xml`, `<w:${name} ${WORD}>${xml}</w:${name}>`]),
    ),
  });
}

/** A cell is text, a number, or `{ date }` or `{ percent }` with the number that Excel stores. */
export function xlsx(sheets) {
  const cell = (value) =>
    typeof value === 'string'
      ? `<c t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c s="${value.date ? 1 : value.percent ? 2 : 0}"><v>${value.date ?? value.percent ?? value}</v></c>`;
  const sheet = (rows) =>
    `<worksheet ${EXCEL}><sheetData>${each(rows, (row, at) => `<row r="${at + 1}">${each(row, cell)}</row>`)}</sheetData></worksheet>`;
  const names = Object.keys(sheets);
  const listed = each(names, (name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const paths = names.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  return archive('xl/workbook.xml', {
    'xl/workbook.xml': `<workbook ${EXCEL}><sheets>${listed}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(...paths.map((path) => ['worksheet', path]), ['styles', 'styles.xml']),
    'xl/styles.xml': `<styleSheet ${EXCEL}><cellXfs>${each([0, 14, 9], (id) => `<xf numFmtId="${id}"/>`)}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/${paths[at]}`, sheet(sheets[name])])),
  });
}

/** A slide is text or the rows of a table. The files are numbered backwards, as after slides were dragged. */
export function pptx(...slides) {
  const text = (prefix, words) => `<${prefix}:txBody><a:p><a:r><a:t>${words}</a:t></a:r></a:p></${prefix}:txBody>`;
  const table = (rows) => each(rows, (row) => `<a:tr>${each(row, (cell) => `<a:tc>${text('a', cell)}</a:tc>`)}</a:tr>`);
  const shape = (content) =>
    typeof content === 'string'
      ? `<p:sp>${text('p', content)}</p:sp>`
      : `<p:graphicFrame><a:graphic><a:graphicData><a:tbl>${table(content)}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`;
  const slide = (content) => `<p:sld ${SLIDES}><p:cSld><p:spTree>${shape(content)}</p:spTree></p:cSld></p:sld>`;
  const paths = slides.map((_, at) => `slides/slide${slides.length - at}.xml`);
  const listed = each(slides, (_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`);
  return archive('ppt/presentation.xml', {
    'ppt/presentation.xml': `<p:presentation ${SLIDES}><p:sldIdLst>${listed}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(...paths.map((path) => ['slide', path])),
    ...Object.fromEntries(slides.map((content, at) => [`ppt/${paths[at]}`, slide(content)])),
  });
}
