/** Content lines (RFC 5545, section 3.1). */

/**
 * A string with one character for each byte. Files are handled in this form, so that bytes which are not UTF-8 survive
 * an edit, and a fold inside a character does no harm.
 */
export type Bytes = string;

export interface Line {
  /** The property's name, in upper case. */
  readonly name: string;
  /** The line as it stood in the file, with its folds and line end. A new line has neither until it is written. */
  readonly raw: Bytes;
  readonly isNew?: boolean;
  /** On a start or due time: the X-WR-TIMEZONE of the calendar that it was read from. */
  readonly calendarZone?: string;
}

export type Parameters = Record<string, string | undefined>;

const NOT_ASCII = /[^\0-\x7f]/;
const PARAMETER = /;([^=;:]*)(?:=((?:"[^"]*"(?:,"[^"]*")*)?[^;:]*))?/y;
const CARETS: Parameters = { '^n': '\n', "^'": '"', '^^': '^' };
const LINE_BYTES = 75;

export function toBytes(text: string): Bytes {
  return NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

export function fromBytes(bytes: Bytes): string {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

export function unfold(raw: Bytes): Bytes {
  let end = raw.length;
  while (raw.charCodeAt(end - 1) === 10 || raw.charCodeAt(end - 1) === 13) end--;
  const line = raw.slice(0, end);
  return line.includes('\n') || line.includes('\r') ? line.replace(/(?<![\r\n])[\r\n]+[ \t]/g, '') : line;
}

export function foldLine(raw: Bytes, lineEnd: string): Bytes {
  const pieces: Bytes[] = [];
  for (let start = 0; start < raw.length; ) {
    let end = start + LINE_BYTES - (start > 0 ? 1 : 0);
    while ((raw.charCodeAt(end) & 0xc0) === 0x80) end--;
    pieces.push(raw.slice(start, end));
    start = end;
  }
  return pieces.join(`${lineEnd} `) + lineEnd;
}

/** Splits a line into its parameters and its value, which is still escaped. */
export function partsOf(line: Line): { parameters: Parameters; value: string } {
  const text = fromBytes(unfold(line.raw));
  const parameters: Parameters = {};
  let at = line.name.length;
  while (text[at] === ' ') at++;
  while (text[at] === ';') {
    PARAMETER.lastIndex = at;
    const [whole = ';', name = '', value = ''] = PARAMETER.exec(text) ?? [];
    const bare = value.startsWith('"') ? value.replaceAll('"', '') : value;
    parameters[name.trim().toUpperCase()] = bare.includes('^')
      ? bare.replace(/\^[n'^]/g, (pair) => CARETS[pair] ?? pair)
      : bare;
    at += whole.length;
  }
  return { parameters, value: text.slice(at + 1) };
}

/** The nearest text that iCalendar can carry: it has one kind of line break, and no control characters but the tab. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\t\n])\p{Cc}|\p{Cs}/gu, '');
}

function parameterText(value: string): string {
  const text = printable(value).replaceAll('^', '^^').replaceAll('\n', '^n').replaceAll('"', "^'");
  return /^[\w./+-]*$/.test(text) ? text : `"${text}"`;
}

/** Nothing in `value` or `parameters` can start another line. */
export function newLine(name: string, value: string, parameters: Parameters = {}): Line {
  const written = Object.entries(parameters).map(([key, text]) =>
    text === undefined ? '' : `;${key}=${parameterText(text)}`,
  );
  return { name, raw: toBytes(`${name}${written.join('')}:${printable(value).replaceAll('\n', '')}`), isNew: true };
}
