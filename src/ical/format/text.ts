/** Users' text in values and parameters. */
import { decodeText } from '../../core/decode-text.ts';
import { type Line, newLine, type Parameters, partsOf, printable, toBytes } from './line.ts';

/** Holds, in base64url UTF-16, a text that the format cannot carry exactly, beside the nearest that it can. */
const EXACT = 'X-EXACT-TEXT';

/** Gives the text as it reads after being written in the standard way. */
type Nearest = (text: string) => string;

export function exactParameter(text: string, nearest: Nearest): Parameters {
  return { [EXACT]: nearest(text) === text ? undefined : Buffer.from(text, 'utf16le').toString('base64url') };
}

/** The exact text counts only while it agrees with `standard`, which another program may have edited. */
export function exactText(standard: string, parameters: Parameters, nearest: Nearest): string {
  const encoded = parameters[EXACT];
  if (encoded === undefined) return standard;
  const exact = Buffer.from(encoded, 'base64url').toString('utf16le');
  return nearest(exact) === standard ? exact : standard;
}

export function unescapeText(value: string): string {
  if (!value.includes('\\')) return value;
  return value.replace(/\\([\\;,nN])/g, (_, escaped: string) => (escaped.toLowerCase() === 'n' ? '\n' : escaped));
}

function oneLine(text: string): string {
  return printable(text).replaceAll('\n', '');
}

/** V8 makes a substring a view of its source, so a cached title would keep its whole file in memory. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** vCalendar 1.0 names its encoding with or without `ENCODING=`. */
export const NO_ENCODING: Parameters = { ENCODING: undefined, CHARSET: undefined, 'QUOTED-PRINTABLE': undefined };

function encodedBytes(value: string, parameters: Parameters): Buffer | undefined {
  const encoding = parameters.ENCODING?.toUpperCase();
  if (encoding === 'BASE64') return Buffer.from(value, 'base64');
  if (encoding !== 'QUOTED-PRINTABLE' && !('QUOTED-PRINTABLE' in parameters)) return undefined;
  const bytes = toBytes(value).replace(/=(?:([\da-f]{2})|[\r\n]+|$)/gi, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '',
  );
  return Buffer.from(bytes, 'latin1');
}

function decoded(value: string, parameters: Parameters): string {
  const bytes = encodedBytes(value, parameters);
  if (bytes) return printable(decodeText(bytes, parameters.CHARSET));
  return value.includes('\n') || value.includes('\r') ? value.replace(/[\r\n]+/g, '\n') : value;
}

export function readText(line: Line): string {
  const { parameters, value: view } = partsOf(line);
  const value = detached(decoded(view, parameters));
  if (line.name === 'URL') return exactText(value, parameters, oneLine);
  return exactText(unescapeText(value), parameters, printable);
}

export function textLine(name: string, text: string, parameters?: Parameters): Line {
  if (name === 'URL') return newLine(name, text, { ...parameters, ...exactParameter(text, oneLine) });
  const escaped = printable(text)
    .replace(/[\\;,]/g, '\\$&')
    .replaceAll('\n', '\\n');
  return newLine(name, escaped, { ...parameters, ...exactParameter(text, printable) });
}
