/** The text of an attachment, for the `attachment` action and for the index alike. */
import { decodeText } from '../../../core/decode-text.ts';
import type { Attachment } from './attachments.ts';
import { readDocument } from './documents/reader.ts';
import type { DocumentRequest, DocumentText } from './documents/types.ts';
import { MAX_FILE_BYTES } from './files.ts';
import { htmlText } from './html.ts';
import { isSignedData, signedContent } from './signed.ts';
import { tidied } from './text.ts';

export type TextProblem = 'unsupported' | 'absent' | 'large' | 'password' | 'damaged' | 'complex' | 'empty';
export type AttachmentText = DocumentText | { problem: TextProblem };
type Labels = Pick<Attachment, 'name' | 'mimeType'>;

const MAX_CHARACTERS = 1_000_000;
const MAX_TEXT_BYTES = 2 * 2 ** 20;
const TEXT_TYPE = /^text\/|^message\/(?!rfc822)|[/+](json|xml|ics|csv)$/;
const TEXT_NAME = /\.(txt|md|csv|tsv|log|json|xml|ya?ml|ics|vcf|html?)$/i;
const OFFICE_TYPE = /officedocument|opendocument|msword|ms-(word|excel|powerpoint)|\/rtf$/;
const OFFICE_NAME = /\.(do[ct][xm]?|xl[st][xmb]?|p(pt|ps|ot)[xm]?|od[tsp]|rtf)$/i;
/** In hex: a ZIP archive, the container of older Office files, or RTF. */
const OFFICE_START = /^(504b0304|d0cf11e0|7b5c727466)/;

function isOffice({ name, mimeType }: Labels): boolean {
  return OFFICE_TYPE.test(mimeType) || OFFICE_NAME.test(name);
}

function isPdf({ name, mimeType }: Labels): boolean {
  return /pdf$/.test(mimeType) || /\.pdf$/i.test(name);
}

function isText({ name, mimeType }: Labels): boolean {
  return TEXT_TYPE.test(mimeType) || TEXT_NAME.test(name);
}

/** Judges by name and type alone, so it reads nothing. A file with neither a type nor an extension may be anything. */
export function mayHoldText(file: Labels): boolean {
  const isUnlabelled = /octet-stream/.test(file.mimeType) && !/\.\w{1,5}$/.test(file.name);
  return isPdf(file) || isOffice(file) || isText(file) || isUnlabelled || /\.\w+\.p7m$/i.test(file.name);
}

/** Senders often mislabel files, so the content decides first: many an `.xls` is really HTML, and a `.csv` has Excel's type. */
function formatOf(file: Labels, bytes: Buffer): DocumentRequest['format'] | 'html' | 'text' | undefined {
  const start = bytes.toString('latin1');
  if (/^\s*%PDF-/.test(start)) return 'pdf';
  if (OFFICE_START.test(bytes.toString('hex', 0, 5)) && !/\.zip$/i.test(file.name)) return 'office';
  if (file.mimeType === 'text/html' || /\.html?$/i.test(file.name)) return 'html';
  if (isOffice(file) && /<(html|table)\b/i.test(start)) return 'html';
  if (isText(file) && !/\.pdf$/i.test(file.name)) return 'text';
  return isPdf(file) ? 'pdf' : isOffice(file) ? 'office' : undefined;
}

function readText(type: string, decoded: string, isHtml: boolean, isCut: boolean): AttachmentText {
  try {
    const text = tidied(isHtml ? htmlText(decoded) : decoded);
    return { type, text, cut: isCut ? 'Only the first 2 MiB of the attachment were read.' : undefined };
  } catch {
    return { problem: 'complex' };
  }
}

/** Throws only when `signal` is aborted, or macOS denies access. `mostCharacters` ends a PDF or Office file early. */
export async function attachmentText(
  file: Attachment,
  { signal, mostCharacters = MAX_CHARACTERS }: { signal?: AbortSignal; mostCharacters?: number } = {},
): Promise<AttachmentText> {
  const { name, mimeType, charset, size = 0, load } = file;
  if (!load) return { problem: 'absent' };
  const start = load(1_024);
  // A signed file, such as `offer.pdf.p7m`.
  const signed = /\.p7m$/i.test(name) && isSignedData(start) && (await signedContent(load(MAX_FILE_BYTES)));
  if (signed) {
    const inner = { name: name.slice(0, -4), size: signed.length, load: (most: number) => signed.subarray(0, most) };
    return attachmentText({ ...file, ...inner }, { signal, mostCharacters });
  }
  const format = formatOf(file, start);
  if (!format) return { problem: 'unsupported' };
  if (format === 'text' || format === 'html') {
    const isCut = size > MAX_TEXT_BYTES;
    return readText(mimeType, decodeText(load(MAX_TEXT_BYTES), charset, isCut), format === 'html', isCut);
  }
  if (size > MAX_FILE_BYTES) return { problem: 'large' };
  const answer = await readDocument({ format, name, bytes: new Uint8Array(load(size)), mostCharacters }, signal);
  return 'problem' in answer || answer.text ? answer : { problem: 'empty' };
}
