/** One attachment of a message: its bytes for the command line, and its text or picture for a model. */
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { chooseFrom, matchName, nameNotFound } from '../../core/names.ts';
import { type ReadResult, type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { pageOfOne } from '../../core/results/page.ts';
import type { Context } from '../../core/tools/definition.ts';
import { attachmentText, type TextProblem } from './content/attachment-text.ts';
import { type Attachment, readAttachedMessage } from './content/emlx.ts';
import { contentReader, MAX_FILE_BYTES } from './content/files.ts';
import type { AttachmentInput } from './inputs.ts';
import { getMessage, indexedDetails } from './messages.ts';
import { openMail, STORE } from './scope.ts';

/** Hosts refuse an image whose base64 is over 5 MB. */
const MAX_IMAGE_BYTES = 3_750_000;
const IMAGE_STARTS = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };
const PROBLEMS: Record<TextProblem, string> = {
  unsupported: 'is not text, a PDF, an Office file, or a PNG, JPEG, GIF or WebP image',
  absent: 'is not on this Mac',
  large: 'is over the limit of 64 MiB',
  password: 'is protected by a password',
  damaged: 'is damaged',
  complex: 'takes too much time or memory to read',
  empty: 'holds no text that can be read: it may be a scan',
};

/** Throws unless the attachment is on this Mac. `name` may be left out when the message has only one attachment. */
export async function findAttachment(
  context: Context,
  id: string,
  name: string | undefined,
): Promise<Attachment & { load(mostBytes: number): Buffer }> {
  const scope = await openMail(context);
  const message = getMessage(scope, id);
  const { files = [], problem } = await contentReader(scope, MAX_FILE_BYTES)(message);
  const known = [...files.map((file) => file.name), ...(problem ? indexedDetails(scope, message).attachments : [])];
  const names = [...new Set(known)];
  if (names.length === 0) throw new AppError('not_found', `Message ${message.id} has no attachments.`);
  if (!name && names.length > 1) throw invalidInput('name', `is required. ${chooseFrom(names)}`);
  const titles = names.map((title) => ({ id: title, title }));
  const [match] = name ? matchName(titles, name) : titles;
  if (!match) throw nameNotFound('Attachment', name ?? '', names);
  const file = files.find((each) => each.name === match.title);
  if (problem === 'cut' && (!file || (file === files.at(-1) && file.isInMessage)))
    throw new AppError('limit_exceeded', `Message ${message.id} is over the limit of 64 MiB. Open it in Mail.`);
  const { load } = file ?? {};
  if (!file || !load || (problem === 'damaged' && file.isInMessage)) {
    throw new AppError(
      'not_found',
      `Attachment ${quote(match.title)} is not whole on this Mac. Open the message in Mail to download it.`,
    );
  }
  return { ...file, load };
}

export async function readAttachment(input: AttachmentInput, context: Context): Promise<ReadResult> {
  const file = await findAttachment(context, input.id, input.name);
  const { name, mimeType, size = 0, load } = file;
  const unreadable = (reason: string, code: AppError['code'] = 'unsupported'): AppError =>
    new AppError(
      code,
      `Attachment ${quote(name)} ${reason}. The user can open it in Mail, or save it with \`apple-events-mcp mail save ${input.id} NAME --output FILE\`.`,
    );
  const result = async (fields: ResultRecord): Promise<ReadResult> => ({
    store: STORE,
    ...(await pageOfOne(input, withoutEmpty({ id: input.id, name, bytes: size, ...fields }))),
  });
  const whole = (mostBytes: number): Buffer => {
    if (size > mostBytes) throw unreadable(`is over the limit of ${(mostBytes / 1e6).toFixed(1)} MB`, 'limit_exceeded');
    return load(mostBytes);
  };

  // Senders often call everything application/octet-stream, so the content decides first.
  const start = load(1_024).toString('latin1');
  const [imageType] = Object.entries(IMAGE_STARTS).find(([, pattern]) => pattern.test(start)) ?? [];
  if (imageType) {
    const image = { mimeType: `image/${imageType}`, base64: whole(MAX_IMAGE_BYTES).toString('base64') };
    return { ...(await result({ type: image.mimeType })), image };
  }
  if (mimeType === 'message/rfc822' || /\.eml$/i.test(name)) {
    const message = await readAttachedMessage(whole(MAX_FILE_BYTES));
    if (!message) throw unreadable('is damaged');
    return result({ type: 'message/rfc822', ...message });
  }
  const read = await attachmentText(file, context);
  if ('problem' in read)
    throw unreadable(PROBLEMS[read.problem], read.problem === 'large' ? 'limit_exceeded' : undefined);
  if (read.cut) context.warn(read.cut);
  return result({ type: read.type, pages: read.pageCount, text: read.text });
}
