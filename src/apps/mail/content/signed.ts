/** S/MIME, where the signed content lies inside the signature's own structure. No signature is checked. */
import type { AsnType } from 'asn1js';
import { type DetachedFinder, sourceOf } from './attachments.ts';
import { type MimeMessage, type MimeOptions, type MimePart, parseMime } from './mime.ts';

const SIGNED_DATA = Buffer.from('06092a864886f70d010702', 'hex');
/** A gateway may sign again what the sender has signed. */
const MAX_SIGNATURES = 3;
/** Signers that stream write their content in pieces of 1,000 bytes. */
const LIMITS = { maxNodes: 100_000, maxContentLength: 64 * 2 ** 20, parseEmbedded: false, copyInput: false };

/** Judges by the identifier at the start, because `smime.p7m` is the name of signed and encrypted mail alike. */
export function isSignedData(start: Buffer): boolean {
  return start[0] === 0x30 && start.subarray(0, 20).includes(SIGNED_DATA);
}

function childrenOf(node: AsnType | undefined): AsnType[] {
  return node?.idBlock.isConstructed ? (node.valueBlock as { value: AsnType[] }).value : [];
}

function piecesOf(node: AsnType): Uint8Array[] {
  if (node.idBlock.isConstructed) return childrenOf(node).flatMap(piecesOf);
  return [(node.valueBlock as { valueHexView: Uint8Array }).valueHexView];
}

/** Returns undefined if the structure is damaged, or holds no content. */
export async function signedContent(bytes: Buffer): Promise<Buffer | undefined> {
  const { fromBER } = await import('asn1js');
  try {
    const { offset, result } = fromBER(bytes as Uint8Array<ArrayBuffer>, LIMITS);
    // RFC 5652: ContentInfo.content, SignedData, its encapContentInfo, and that one's eContent.
    const content = [1, 0, 2, 1].reduce<AsnType | undefined>((node, index) => childrenOf(node)[index], result);
    return offset >= 0 && content ? Buffer.concat(piecesOf(content)) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a part wraps the message's own text, signed or encrypted. `offer.pdf.p7m` wraps only a file. */
export function isEnvelope({ name, mimeType }: MimePart): boolean {
  return name
    ? /^smime\.p7m$/i.test(name) || (/pkcs7-mime$/.test(mimeType) && !/\.\w+\.p7m$/i.test(name))
    : /pkcs7-mime$/.test(mimeType);
}

/** As `parseMime`, with the text and parts of signed content in place of its envelope. Throws if that is damaged. */
export async function parseSigned(
  message: Buffer,
  options: MimeOptions & { detached?: DetachedFinder },
): Promise<MimeMessage & { isSigned: boolean }> {
  let { mail, parts } = await parseMime(message, options);
  let count = 0;
  for (; count < MAX_SIGNATURES; count++) {
    const envelope = parts.find(isEnvelope);
    const source = envelope && sourceOf(envelope, options.detached);
    if (!source || !isSignedData(source.load(20))) break;
    const content = await signedContent(source.load(LIMITS.maxContentLength));
    if (!content) throw new SyntaxError('The signed content is damaged.');
    const inner = await parseMime(content, { ...options, within: envelope.number });
    // Any text outside the envelope is a footer that a mailing list added.
    const text = [inner.mail.text, mail.text].filter(Boolean).join('\n');
    mail = { ...mail, html: inner.mail.html, text };
    parts = parts.flatMap((part) => (part === envelope ? inner.parts : part));
  }
  return { mail, parts, isSigned: count > 0 || parts.some(({ isSignature }) => isSignature) };
}
