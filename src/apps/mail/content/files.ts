/** What a message's files hold. */
import { dirname, join } from 'node:path';
import { listFolder } from '../../../macos/disk-access.ts';
import { SIGNATURE_NAMES } from '../envelope-index/conditions.ts';
import { indexedDetails, type Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { type Emlx, type EmlxOptions, parseEmlx } from './emlx.ts';
import { fileFinder, readStart, sizeOf } from './paths.ts';

/** Text comes before attachments, so the start of a larger file still holds it. */
const BYTES_READ = 2 * 2 ** 20;
/** The most that is read of a file when a call asks for an attachment. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;
/** Attachments are encoded in lines longer than this. */
const SHORTEST_LINE = 56;
/** Its site is kept. The rest is a tracker's code, which would only fill the index. */
const OVERLONG_LINK = /(https?:\/\/[^\s/]{1,255}\/)\S{300,}/g;
const SIGNED = /pkcs7-mime|smime\.p7m/i;

export type MessageContent = Partial<Omit<Emlx, 'problem'>> & {
  problem?: Emlx['problem'] | 'absent' | 'cut';
  /** The size of the message's file as it was read, or 0. */
  fileBytes: number;
};

/** A detached part is the one file in `Attachments/<message>/<part>`, beside `Messages`. */
function detachedParts(messagePath: string, id: number): EmlxOptions['detached'] {
  return (partNumber) => {
    const folder = join(dirname(messagePath), '../Attachments', String(id), partNumber);
    const name = listFolder('Mail', folder).find((each) => each !== '.DS_Store');
    const size = name && sizeOf(join(folder, name));
    if (!name || typeof size !== 'number') return undefined;
    return { name, size, load: (most) => readStart(join(folder, name), most)?.bytes ?? Buffer.alloc(0) };
  };
}

export function contentReader(scope: MailScope, mostBytes = BYTES_READ): (message: Message) => Promise<MessageContent> {
  const pathsOf = fileFinder(scope);
  const mostLines = mostBytes > BYTES_READ ? mostBytes / SHORTEST_LINE : undefined;
  return async (message) => {
    for (const path of pathsOf(message)) {
      const file = readStart(path, mostBytes);
      if (!file) continue;
      // Signed content can only be unwrapped whole.
      if (file.size > mostBytes && mostBytes < MAX_FILE_BYTES && SIGNED.test(file.bytes.toString('latin1', 0, 2 ** 16)))
        return contentReader(scope, MAX_FILE_BYTES)(message);
      const detached = detachedParts(path, message.id);
      const isCut = file.size > mostBytes;
      const emlx = await parseEmlx(file.bytes, { isStart: isCut, mostLines, detached });
      return { ...emlx, problem: emlx.problem ?? (isCut ? 'cut' : undefined), fileBytes: file.size };
    }
    return { problem: 'absent', fileBytes: 0 };
  };
}

/** Where the message's file is not whole, Mail's index adds the names that it knows. */
export function attachmentNames(scope: MailScope, message: Message, { files = [], problem }: MessageContent): string[] {
  const indexed = problem ? indexedDetails(scope, message).attachments : [];
  return [
    ...new Set([
      ...files.map(({ name }) => name),
      ...indexed.filter((name) => !SIGNATURE_NAMES.includes(name.toLowerCase())),
    ]),
  ];
}

/** The text that a search looks at, beside the subject and sender. */
export function searchableText(scope: MailScope, message: Message, content: MessageContent): string {
  const { body, attachedMessages = [] } = content;
  const names = attachmentNames(scope, message, content);
  const attached = attachedMessages.flatMap((each) => [each.subject, each.from, each.body]);
  // A name in brackets only stands in for a missing one.
  const texts = [body, ...attached, ...names.filter((name) => !/^\([^ ]+\/[^ ]+\)/.test(name))];
  return texts.filter(Boolean).join('\n').replace(OVERLONG_LINK, '$1');
}
