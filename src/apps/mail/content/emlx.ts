/** An `.emlx` file: the length of the message on the first line, the message, and then a plist. */
import { type Address, decodeWords, type Email } from 'postal-mime';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import { formatMoment } from '../../../core/time/moment.ts';
import { formatAddress } from '../envelope-index/messages.ts';
import { type Attachment, attachmentOf, type DetachedFinder, isMessage, sourceOf } from './attachments.ts';
import { htmlText } from './html.ts';
import type { MimePart } from './mime.ts';
import { isEnvelope, parseSigned } from './signed.ts';
import { tidied, withoutInvisible } from './text.ts';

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
  /** The addresses in `List-Unsubscribe`. They are never followed. */
  listUnsubscribe?: string[];
  isSigned?: boolean;
  /** The message has no text or attachment, only pictures that are on the web. */
  isRemote?: boolean;
  /** The attachments, including those of attached messages. */
  files?: Attachment[];
  attachedMessages?: AttachedMessage[];
  problem?: 'damaged' | 'encrypted' | 'absent';
}

export interface EmlxOptions {
  /** The file goes on past these bytes. */
  isStart?: boolean;
  mostLines?: number;
  detached?: DetachedFinder;
}

const MAX_ATTACHED_MESSAGES = 20;
const ATTACHED_MESSAGE_BYTES = 2 * 2 ** 20;
const UNSUBSCRIBE_ADDRESSES = 3;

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

function unsubscribeAddresses({ headers }: Email): string[] | undefined {
  const header = headers.find(({ key }) => key === 'list-unsubscribe');
  // A long address may be folded over several lines.
  const text = header && withoutInvisible(decodeWords(header.value)).replace(/\s/g, '');
  return text?.match(/(?<=^|<)(?:https?|mailto):[^<>]{1,2000}(?=>|$)/gi)?.slice(0, UNSUBSCRIBE_ADDRESSES);
}

/** Mail shows the HTML where there is any, so a plain twin could say what the user never sees. */
function bodyOf({ html, text = '' }: Email): string {
  return tidied(html?.trim() ? htmlText(html) : text);
}

async function parseAttached(bytes: Buffer, within?: string): Promise<[AttachedMessage, MimePart[]] | undefined> {
  try {
    const { mail, parts } = await parseSigned(bytes, { within });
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

async function attachmentsOf(
  parts: MimePart[],
  { detached }: EmlxOptions,
): Promise<Pick<Emlx, 'files' | 'attachedMessages'>> {
  const files: Attachment[] = [];
  const attachedMessages: AttachedMessage[] = [];
  const waiting = [...parts];
  for (let part = waiting.shift(); part; part = waiting.shift()) {
    const file = attachmentOf(part, files, detached);
    if (!file) continue;
    files.push(file);
    const { load, size = 0 } = file;
    if (!load || !isMessage(file) || attachedMessages.length >= MAX_ATTACHED_MESSAGES) continue;
    const [message, inner = []] = (await parseAttached(load(ATTACHED_MESSAGE_BYTES), part.number)) ?? [];
    if (message) attachedMessages.push(message);
    // The last part of a message that was read only in part is not whole.
    waiting.unshift(...(size > ATTACHED_MESSAGE_BYTES ? inner.slice(0, -1) : inner));
  }
  return { files, attachedMessages };
}

/** Reports any failure as `problem`, and never throws. */
export async function parseEmlx(file: Buffer, options: EmlxOptions = {}): Promise<Emlx> {
  const found = messageIn(file);
  if (!found) return { problem: 'damaged' };
  try {
    const { mail, parts, isSigned } = await parseSigned(found.message, options);
    const body = bodyOf(mail);
    const emlx: Emlx = {
      body,
      to: addressesIn(mail.to),
      cc: addressesIn(mail.cc),
      bcc: addressesIn(mail.bcc),
      replyTo: addressesIn(mail.replyTo),
      messageId: mail.messageId && withoutInvisible(mail.messageId),
      listUnsubscribe: unsubscribeAddresses(mail),
      isSigned,
      ...(await attachmentsOf(parts, options)),
    };
    if (found.isTorn && !options.isStart) return { ...emlx, problem: 'damaged' };
    if (body) return emlx;
    if (mail.html?.trim()) return { ...emlx, isRemote: parts.length === 0 && /<img\b/i.test(mail.html) };
    if (parts.some(({ mimeType }) => mimeType === 'application/pgp-encrypted'))
      return { ...emlx, problem: 'encrypted' };
    const envelope = parts.find(isEnvelope);
    if (envelope) return { ...emlx, problem: sourceOf(envelope, options.detached) ? 'encrypted' : 'absent' };
    const isMultipart = mail.headers.some(({ key, value }) => key === 'content-type' && /^multipart/i.test(value));
    const isBare = parts.length === 0;
    if (isBare && found.message.includes('X-Apple-Content-Length')) return { ...emlx, problem: 'absent' };
    const hasNoPart = isMultipart && isBare && mail.text === undefined && mail.html === undefined;
    return hasNoPart || mail.headers.length === 0 ? { ...emlx, problem: 'damaged' } : emlx;
  } catch {
    return { problem: 'damaged' };
  }
}
