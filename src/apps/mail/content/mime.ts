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
  /** Absent when Mail has moved the content to a file of its own, or has not downloaded it. */
  bytes?: Buffer;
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

function partsOf(node: MimeNode, path: string[], isRelated: boolean): MimePart[] {
  const { contentType, contentDisposition, content } = node;
  if (contentType.multipart) {
    return node.childNodes.flatMap((child, index) =>
      partsOf(child, [...path, String(index + 1)], isRelated || contentType.multipart === 'related'),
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
      isEmbedded: isRelated && Boolean(node.contentId),
      bytes: isDetached ? undefined : bytes,
    },
  ];
}

/** `within` is the part number of an attached message. Throws past the parser's limits. */
export async function parseMime(message: Buffer, within?: string): Promise<{ mail: Email; parts: MimePart[] }> {
  const parser = new PostalMime(OPTIONS);
  const mail = await parser.parse(message);
  const { root } = parser as unknown as { root: MimeNode };
  const path = [...(within ? [within] : []), ...(root.contentType.multipart ? [] : ['1'])];
  return { mail, parts: partsOf(root, path, false) };
}
