/** The `attachment` action: a file's text or picture, or the parts of its text that match a search. */
import { AppError, quote } from '../../../core/errors.ts';
import { type ReadResult, type ResultRecord, withoutEmpty } from '../../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../../core/results/page.ts';
import { explainEmpty } from '../../../core/search/explain.ts';
import { parseSearch } from '../../../core/search/parse.ts';
import type { Query } from '../../../core/search/query.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { attachmentText, type TextProblem } from '../content/attachment-text.ts';
import { isMessage, isWinmail, WHAT_WINMAIL_IS } from '../content/attachments.ts';
import type { DocumentText } from '../content/documents/types.ts';
import { readAttachedMessage } from '../content/emlx.ts';
import { MAX_FILE_BYTES } from '../content/files.ts';
import { STORE } from '../envelope-index/scope.ts';
import type { AttachmentInput } from '../inputs.ts';
import { matchingParts } from './attachment-search.ts';
import { attachmentsOf, type WholeAttachment } from './find-attachment.ts';

/** Hosts refuse an image whose base64 is over 5 MB. */
const MAX_IMAGE_BYTES = 3_750_000;
const IMAGE_STARTS = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };
const PARTS_A_PAGE = 20;
const PAGES_NAMED = 20;
/** In a search of all of a message's attachments, no further one is begun after this. */
const SEARCH_MILLISECONDS = 20_000;
const PROBLEMS: Record<TextProblem, string> = {
  unsupported: 'is not text, a PDF, an Office file, or a PNG, JPEG, GIF or WebP image',
  absent: 'is not on this Mac',
  large: 'is over the limit of 64 MiB',
  password: 'is protected by a password',
  damaged: 'is damaged, or in a form that cannot be read',
  complex: 'takes too much time or memory to read',
  empty: 'holds no text that can be read: it may be a scan',
};

function unreadable(id: string, { name }: WholeAttachment, reason: string, isOverLimit = false): AppError {
  return new AppError(
    isOverLimit ? 'limit_exceeded' : 'unsupported',
    `Attachment ${quote(name)} ${reason}. The user can open it in Mail, or save it with \`apple-events-mcp mail save ${id} NAME --output FILE\`.`,
  );
}

/** Senders often call everything application/octet-stream, so the content decides. */
function imageTypeOf({ load }: WholeAttachment): string | undefined {
  const start = load(16).toString('latin1');
  const [format] = Object.entries(IMAGE_STARTS).find(([, pattern]) => pattern.test(start)) ?? [];
  return format && `image/${format}`;
}

async function messageIn(id: string, file: WholeAttachment): Promise<ResultRecord> {
  if (file.size > MAX_FILE_BYTES) throw unreadable(id, file, PROBLEMS.large, true);
  const message = await readAttachedMessage(file.load(file.size));
  if (!message) throw unreadable(id, file, PROBLEMS.damaged);
  return { type: 'message/rfc822', ...message };
}

/** Warns of whatever part of the file the text leaves out. */
async function textOf(id: string, file: WholeAttachment, context: Context): Promise<DocumentText> {
  if (isWinmail(file)) throw unreadable(id, file, WHAT_WINMAIL_IS);
  if (imageTypeOf(file))
    throw new AppError(
      'unsupported',
      `Attachment ${quote(file.name)} is a picture, so search cannot look in it. Read it by name alone to see it.`,
    );
  if (isMessage(file)) return { type: 'message/rfc822', text: String((await messageIn(id, file)).body ?? '') };
  const read = await attachmentText(file, context);
  if ('problem' in read) throw unreadable(id, file, PROBLEMS[read.problem], read.problem === 'large');
  if (read.cut) context.warn(`${quote(file.name)}: ${read.cut}`);
  const blank = read.pages?.flatMap((text, index) => (text ? [] : index + 1)) ?? [];
  const listed = blank.slice(0, PAGES_NAMED).join(', ') + (blank.length > PAGES_NAMED ? ' and more' : '');
  if (listed) context.warn(`${quote(file.name)}: These pages hold no text, and may be scans: ${listed}.`);
  return read;
}

/** Without a `name`, all attachments are searched, and one that cannot be costs only a warning. */
async function searchAttachments(input: AttachmentInput, text: string, context: Context): Promise<ReadResult> {
  const { id } = input;
  const search = parseSearch(text);
  const { names, get } = await attachmentsOf(context, id);
  const deadline = Date.now() + SEARCH_MILLISECONDS;
  const wanted = input.name ? [input.name] : names;
  const documents: (DocumentText & { name: string })[] = [];
  for (const name of wanted) {
    try {
      if (Date.now() > deadline)
        throw new AppError('timeout', `There was no time for ${quote(name)}. Search it by name.`);
      const file = get(name);
      documents.push({ ...(await textOf(id, file, context)), name: file.name });
    } catch (error) {
      if (wanted.length === 1 || !(error instanceof AppError)) throw error;
      context.warn(`Not searched: ${error.message}`);
    }
  }
  const find = (query: Query): ResultRecord[] =>
    documents.flatMap((document) =>
      matchingParts(document, query).map((part) =>
        withoutEmpty({ id, name: document.name, pages: document.pageCount, ...part }),
      ),
    );
  const records = find(search.query);
  if (records.length === 0)
    (await explainEmpty(search, 'mail_read', (query) => find(query).length)).forEach(context.warn);
  const page = await pageOf({
    input,
    defaultLimit: PARTS_A_PAGE,
    maxLimit: PARTS_A_PAGE,
    rows: [...records.keys()],
    keyOf: (index) => [index],
    present: (indexes) => indexes.map((index) => records[index]),
  });
  return { store: STORE, ...page };
}

export async function findAttachment(context: Context, id: string, name?: string): Promise<WholeAttachment> {
  return (await attachmentsOf(context, id)).get(name);
}

export async function readAttachment(input: AttachmentInput, context: Context): Promise<ReadResult> {
  if (input.search) return searchAttachments(input, input.search, context);
  const { id } = input;
  const file = await findAttachment(context, id, input.name);
  const result = async (fields: ResultRecord): Promise<ReadResult> => ({
    store: STORE,
    ...(await pageOfOne(input, withoutEmpty({ id, name: file.name, bytes: file.size, ...fields }))),
  });
  const mimeType = imageTypeOf(file);
  if (mimeType) {
    if (file.size > MAX_IMAGE_BYTES) throw unreadable(id, file, 'is over the limit of 3.75 MB', true);
    return {
      ...(await result({ type: mimeType })),
      image: { mimeType, base64: file.load(file.size).toString('base64') },
    };
  }
  if (isMessage(file)) return result(await messageIn(id, file));
  const { type, pageCount, text } = await textOf(id, file, context);
  return result({ type, pages: pageCount, text });
}
