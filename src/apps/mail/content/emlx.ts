/** An `.emlx` file: the length of the message on the first line, the message, and then a plist. */
import PostalMime, { type Address } from 'postal-mime';
import { formatAddress } from '../messages.ts';
import { htmlText } from './html.ts';

export interface Emlx {
  body?: string;
  to?: string[];
  cc?: string[];
  bcc?: string[];
  replyTo?: string[];
  messageId?: string;
  attachments?: string[];
  problem?: 'damaged' | 'encrypted' | 'absent';
}

const LIMITS = { maxNestingDepth: 30, maxPartCount: 1_000, maxHeadersSize: 256 * 1024 };
/** The parser spends time and memory on each line. Two megabytes of ordinary mail have half as many. */
const MOST_LINES = 100_000;
const ENCRYPTED = /^application\/((x-)?pkcs7-mime|pgp-encrypted)$/;
/** What U+0080 to U+009F stand for in Windows-1252, which Node 20 decodes as Latin-1. */
const WINDOWS_1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';
/** Controls, and what takes no room: direction overrides, zero-width padding, and tags that can spell unseen text. */
const UNSEEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters being removed
  /[\0-\x08\x0b-\x1f\x7f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|\u034f|(?<!\S)\u200c/gu;

function cleaned(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80)).replace(UNSEEN, '');
}

function tidied(text: string): string {
  const lines = cleaned(text).split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

function hasTooManyLines(message: Buffer): boolean {
  let lines = 0;
  for (let at = message.indexOf(10); at >= 0 && lines <= MOST_LINES; at = message.indexOf(10, at + 1)) lines++;
  return lines > MOST_LINES;
}

/** A count that overruns the file is an old fault of Mail's if the plist is there, and a torn file if it is not. */
function messageIn(file: Buffer): { message: Buffer; isTorn: boolean } | undefined {
  const [line, count] = /^ *(\d+) *\r?\n/.exec(file.toString('latin1', 0, 64)) ?? [];
  if (!line) return undefined;
  const end = line.length + Number(count);
  const fits = end <= file.length && /^\s*(<\?xml|$)/.test(file.toString('latin1', end, end + 16));
  const plist = fits ? end : file.lastIndexOf('<?xml');
  return { message: file.subarray(line.length, plist < 0 ? end : plist), isTorn: plist < 0 && end > file.length };
}

function addressesIn(list: Address[] | undefined): string[] | undefined {
  const people = list?.flatMap((each) => each.group ?? [each]);
  return people?.map(({ address, name }) => cleaned(formatAddress(address, name)));
}

/** Never throws. `isStart` says that the file goes on past these bytes. */
export async function parseEmlx(file: Buffer, isStart = false): Promise<Emlx> {
  const found = messageIn(file);
  if (!found || hasTooManyLines(found.message)) return { problem: 'damaged' };
  try {
    const mail = await PostalMime.parse(found.message, LIMITS);
    // Mail shows the HTML where there is any, so a plain twin could say what the user never sees.
    const body = tidied(mail.html?.trim() ? htmlText(mail.html) : (mail.text ?? ''));
    const emlx: Emlx = {
      body,
      to: addressesIn(mail.to),
      cc: addressesIn(mail.cc),
      bcc: addressesIn(mail.bcc),
      replyTo: addressesIn(mail.replyTo),
      messageId: mail.messageId && cleaned(mail.messageId),
      attachments: mail.attachments.flatMap(({ filename, mimeType, related }) =>
        filename ? cleaned(filename) : related ? [] : `(${cleaned(mimeType)})`,
      ),
    };
    if (found.isTorn && !isStart) return { ...emlx, problem: 'damaged' };
    if (body || mail.html?.trim()) return emlx;
    if (mail.attachments.some(({ mimeType }) => ENCRYPTED.test(mimeType))) return { ...emlx, problem: 'encrypted' };
    const isMultipart = mail.headers.some(({ key, value }) => key === 'content-type' && /^multipart/i.test(value));
    const isBare = mail.attachments.length === 0;
    if (isBare && found.message.includes('X-Apple-Content-Length')) return { ...emlx, problem: 'absent' };
    const hasNoPart = isMultipart && isBare && mail.text === undefined && mail.html === undefined;
    return hasNoPart || mail.headers.length === 0 ? { ...emlx, problem: 'damaged' } : emlx;
  } catch {
    return { problem: 'damaged' };
  }
}
