/** The parts of a message that a person would call its attachments. */
import type { MimePart } from './mime.ts';
import { withoutInvisible } from './text.ts';

/** Where an attachment's content is, if it is on this Mac. */
export interface AttachmentSource {
  size: number;
  /** Reads the start of the content, up to that many bytes. */
  load(mostBytes: number): Buffer;
}

export interface Attachment extends Partial<AttachmentSource>, Pick<MimePart, 'mimeType' | 'charset'> {
  /** A name that is unique in the message. A part without one is named after its type, as in `(image/png)`. */
  name: string;
  isInMessage: boolean;
}

/** Finds the file that Mail made of a part. */
export type DetachedFinder = (partNumber: string) => (AttachmentSource & { name: string }) | undefined;

export const WHAT_WINMAIL_IS =
  "is Outlook's own wrapping (TNEF) of a message's formatting and any attached files, which cannot be read here. The sender can send them again as HTML or plain text mail";

export function isWinmail({ name, mimeType }: Attachment): boolean {
  return /ms-tnef$/.test(mimeType) || /^winmail\.dat$/i.test(name);
}

export function isMessage({ name, mimeType }: Attachment): boolean {
  return mimeType === 'message/rfc822' || /\.eml$/i.test(name);
}

function unusedName(name: string, files: Attachment[]): string {
  const taken = new Set(files.map((file) => file.name));
  let unused = name;
  for (let copy = 2; taken.has(unused); copy++) unused = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return unused;
}

export function sourceOf(
  { bytes, number }: MimePart,
  detached?: DetachedFinder,
): (AttachmentSource & { name?: string }) | undefined {
  return bytes ? { size: bytes.length, load: (most) => bytes.subarray(0, most) } : detached?.(number);
}

/** `earlier` are the message's attachments so far. Returns undefined for a signature, and for a page's font or styles. */
export function attachmentOf(part: MimePart, earlier: Attachment[], detached?: DetachedFinder): Attachment | undefined {
  const { mimeType, charset, bytes } = part;
  if (part.isSignature || (part.isEmbedded && !part.name && /^(text|font)\//.test(mimeType))) return undefined;
  const source = sourceOf(part, detached);
  const name = unusedName(part.name ?? withoutInvisible(source?.name ?? `(${mimeType})`), earlier);
  return { ...source, name, mimeType, charset, isInMessage: bytes !== undefined };
}
