/** A MIME message, with its attachments under the part numbers by which Mail files them. */
import PostalMime, { decodeWords, type Email } from 'postal-mime';
import { withoutInvisible } from './text.ts';

export interface MimePart {
  /** The part's number, as in IMAP: `2`, `2.4`. */
  number: string;
  name?: string;
  mimeType: string;
  charset?: string;
  /** The part is a picture that the HTML shows. */
  isEmbedded: boolean;
  /** The part signs the message, by S/MIME or OpenPGP. */
  isSignature?: boolean;
  /** Absent when Mail has moved the content to a file of its own, or has not downloaded it. */
  bytes?: Buffer;
}

export interface MimeMessage {
  mail: Email;
  parts: MimePart[];
}

export interface MimeOptions {
  /** The part number of an attached message. */
  within?: string;
  mostLines?: number;
}

interface HeaderValue {
  value: string;
  params: Record<string, string | undefined>;
}

/** The parser's own tree. It publishes attachments only as a flat list, which has no part numbers or charsets. */
interface MimeNode {
  childNodes: MimeNode[];
  headers: { key: string }[];
  contentType: { parsed: HeaderValue; multipart: string | false };
  contentDisposition: { parsed: HeaderValue };
  contentId?: string;
  content: ArrayBuffer | null;
}

const OPTIONS = { maxNestingDepth: 30, maxPartCount: 1_000, maxHeadersSize: 256 * 1024, forceRfc822Attachments: true };

/** The parser spends time and memory on each line. Two megabytes of ordinary mail have half as many. */
const MAX_LINES = 100_000;
const PICTURE_IN_PAGE = /<img\b[^<>]{0,1000}?\bsrc=["']?data:(image\/[\w+]{1,20});base64,([\w+/=\s]+)/gi;
const MAX_PICTURES_IN_PAGE = 50;

/** `within` are the kinds of multipart around the node, the nearest last. */
function partsOf(node: MimeNode, path: string[], within: string[]): MimePart[] {
  const { contentType, contentDisposition, content } = node;
  const { multipart } = contentType;
  if (multipart) {
    return node.childNodes.flatMap((child, index) =>
      partsOf(child, [...path, String(index + 1)], [...within, multipart]),
    );
  }
  const { value: mimeType, params } = contentType.parsed;
  const name = contentDisposition.parsed.params.filename || params.name;
  const bytes = Buffer.from(content ?? new ArrayBuffer(0));
  const isDetached = node.headers.some(({ key }) => key === 'x-apple-content-length') && bytes.length <= 2;
  const isInlineText = /^text\/(plain|html)$/.test(mimeType) && contentDisposition.parsed.value !== 'attachment';
  if (isInlineText && !(isDetached && name)) return [];
  return [
    {
      number: path.join('.'),
      name: name ? withoutInvisible(decodeWords(name)) : undefined,
      mimeType: withoutInvisible(mimeType),
      charset: params.charset && withoutInvisible(params.charset),
      isEmbedded: within.includes('related') && Boolean(node.contentId),
      isSignature: (within.at(-1) === 'signed' && path.at(-1) === '2') || /^smime\.p7s$/i.test(name ?? ''),
      bytes: isDetached ? undefined : bytes,
    },
  ];
}

/** Some programs put a pasted picture into the HTML itself. */
function picturesIn(html = ''): MimePart[] {
  const found = html.includes(';base64,') ? [...html.matchAll(PICTURE_IN_PAGE)] : [];
  return found.slice(0, MAX_PICTURES_IN_PAGE).map(([, type = '', data = '']) => ({
    number: '',
    mimeType: type.toLowerCase(),
    isEmbedded: true,
    bytes: Buffer.from(data, 'base64'),
  }));
}

function hasTooManyLines(message: Buffer, mostLines: number): boolean {
  let lines = 0;
  for (let at = message.indexOf(10); at >= 0 && lines <= mostLines; at = message.indexOf(10, at + 1)) lines++;
  return lines > mostLines;
}

/** Throws past the parser's limits. */
export async function parseMime(message: Buffer, { within, mostLines = MAX_LINES }: MimeOptions): Promise<MimeMessage> {
  if (hasTooManyLines(message, mostLines)) throw new RangeError('Too complex');
  const parser = new PostalMime(OPTIONS);
  const mail = await parser.parse(message);
  const { root } = parser as unknown as { root: MimeNode };
  const path = [...(within ? [within] : []), ...(root.contentType.multipart ? [] : ['1'])];
  return { mail, parts: [...picturesIn(mail.html), ...partsOf(root, path, [])] };
}
