/** An `.emlx` file: the length of the message on the first line, the message, and then a plist. */
import type { Address, Email } from 'postal-mime';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import { formatMoment } from '../../../core/time/moment.ts';
import { formatAddress } from '../messages.ts';
import { htmlText } from './html.ts';
import { type MimePart, parseMime } from './mime.ts';
import { tidied, withoutInvisible } from './text.ts';

/** Where an attachment's content is, if it is on this Mac. */
interface AttachmentSource {
  size: number;
  /** Reads the start of the content, up to that many bytes. */
  load(mostBytes: number): Buffer;
}

export interface Attachment extends Partial<AttachmentSource>, Pick<MimePart, 'mimeType' | 'charset'> {
  /** A name that is unique in the message. */
  name: string;
  isInMessage: boolean;
}

interface AttachedMessage {
  from?: string;
  to?: string[];
  date?: string;
  subject?: string;
  body?: string;
}

export interface Emlx {
  body?: string;
  to?: string[];
  cc?: string[];
  bcc?: string[];
  replyTo?: string[];
  messageId?: string;
  /** The attachments, including those of attached messages. */
  files?: Attachment[];
  attachedMessages?: AttachedMessage[];
  problem?: 'damaged' | 'encrypted' | 'absent';
}

export interface EmlxOptions {
  /** The file goes on past these bytes. */
  isStart?: boolean;
  mostLines?: number;
  /** Finds the file that Mail made of a part. */
  detached?(partNumber: string): (AttachmentSource & { name: string }) | undefined;
}

/** The parser spends time and memory on each line. Two megabytes of ordinary mail have half as many. */
const MAX_LINES = 100_000;
const MAX_ATTACHED_MESSAGES = 20;
const ATTACHED_MESSAGE_BYTES = 2 * 2 ** 20;
const ENCRYPTED = /^application\/((x-)?pkcs7-mime|pgp-encrypted)$/;

function hasTooManyLines(message: Buffer, mostLines = MAX_LINES): boolean {
  let lines = 0;
  for (let at = message.indexOf(10); at >= 0 && lines <= mostLines; at = message.indexOf(10, at + 1)) lines++;
  return lines > mostLines;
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
  return people?.map(({ address, name }) => withoutInvisible(formatAddress(address, name)));
}

/** Mail shows the HTML where there is any, so a plain twin could say what the user never sees. */
function bodyOf({ html, text = '' }: Email): string {
  return tidied(html?.trim() ? htmlText(html) : text);
}

async function parseAttached(bytes: Buffer, within?: string): Promise<[AttachedMessage, MimePart[]] | undefined> {
  if (hasTooManyLines(bytes)) return undefined;
  try {
    const { mail, parts } = await parseMime(bytes, within);
    const sent = Date.parse(mail.date ?? '');
    const message = withoutEmpty({
      from: addressesIn(mail.from && [mail.from])?.[0],
      to: addressesIn(mail.to),
      date: Number.isNaN(sent) ? undefined : formatMoment(sent),
      subject: mail.subject && withoutInvisible(mail.subject),
      body: bodyOf(mail),
    });
    return [message, parts];
  } catch {
    return undefined;
  }
}

export async function readAttachedMessage(bytes: Buffer): Promise<AttachedMessage | undefined> {
  return (await parseAttached(bytes))?.[0];
}

function unusedName(name: string, files: Attachment[]): string {
  const taken = new Set(files.map((file) => file.name));
  let unused = name;
  for (let copy = 2; taken.has(unused); copy++) unused = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return unused;
}

async function attachmentsOf(
  parts: MimePart[],
  { detached }: EmlxOptions,
): Promise<Pick<Emlx, 'files' | 'attachedMessages'>> {
  const files: Attachment[] = [];
  const attachedMessages: AttachedMessage[] = [];
  const waiting = [...parts];
  for (let part = waiting.shift(); part; part = waiting.shift()) {
    const { number, mimeType, charset, bytes } = part;
    if (part.isEmbedded && !part.name) continue;
    const onDisk = bytes ? undefined : detached?.(number);
    const source: AttachmentSource | undefined = bytes
      ? { size: bytes.length, load: (most) => bytes.subarray(0, most) }
      : onDisk;
    const name = unusedName(part.name ?? withoutInvisible(onDisk?.name ?? `(${mimeType})`), files);
    files.push({ ...source, name, mimeType, charset, isInMessage: bytes !== undefined });
    const isMessage = mimeType === 'message/rfc822' || /\.eml$/i.test(name);
    if (!source || !isMessage || attachedMessages.length >= MAX_ATTACHED_MESSAGES) continue;
    const [message, inner = []] = (await parseAttached(source.load(ATTACHED_MESSAGE_BYTES), number)) ?? [];
    if (message) attachedMessages.push(message);
    // The last part of a message that was read only in part is not whole.
    waiting.unshift(...(source.size > ATTACHED_MESSAGE_BYTES ? inner.slice(0, -1) : inner));
  }
  return { files, attachedMessages };
}

/** Reports any failure as `problem`, and never throws. */
export async function parseEmlx(file: Buffer, options: EmlxOptions = {}): Promise<Emlx> {
  const found = messageIn(file);
  if (!found || hasTooManyLines(found.message, options.mostLines)) return { problem: 'damaged' };
  try {
    const { mail, parts } = await parseMime(found.message);
    const body = bodyOf(mail);
    const emlx: Emlx = {
      body,
      to: addressesIn(mail.to),
      cc: addressesIn(mail.cc),
      bcc: addressesIn(mail.bcc),
      replyTo: addressesIn(mail.replyTo),
      messageId: mail.messageId && withoutInvisible(mail.messageId),
      ...(await attachmentsOf(parts, options)),
    };
    if (found.isTorn && !options.isStart) return { ...emlx, problem: 'damaged' };
    if (body || mail.html?.trim()) return emlx;
    if (parts.some(({ mimeType }) => ENCRYPTED.test(mimeType))) return { ...emlx, problem: 'encrypted' };
    const isMultipart = mail.headers.some(({ key, value }) => key === 'content-type' && /^multipart/i.test(value));
    const isBare = parts.length === 0;
    if (isBare && found.message.includes('X-Apple-Content-Length')) return { ...emlx, problem: 'absent' };
    const hasNoPart = isMultipart && isBare && mail.text === undefined && mail.html === undefined;
    return hasNoPart || mail.headers.length === 0 ? { ...emlx, problem: 'damaged' } : emlx;
  } catch {
    return { problem: 'damaged' };
  }
}
