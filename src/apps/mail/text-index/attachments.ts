/** Adding the text of attachments to the index. A file can take seconds, so the index is not held meanwhile. */
import { setImmediate } from 'node:timers/promises';
import { serialQueue } from '../../../core/serial-queue.ts';
import { attachmentText, mayHoldText } from '../content/attachment-text.ts';
import { contentReader, MAX_FILE_BYTES } from '../content/files.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { getMessages, type Message } from '../envelope-index/messages.ts';
import { listMessages } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import type { Entry } from './index-file.ts';
import { withTextIndex } from './open.ts';
import { PARTS_A_MESSAGE, type Part } from './text-store.ts';

const MAX_BATCH = 200;
const MAX_FILE_CHARACTERS = 500_000;
const MAX_CHARACTERS_A_COMMIT = 2_000_000;
/** No further file of a message is started after this long. */
const MILLISECONDS_A_MESSAGE = 30_000;

/** Keeps a search and the background build from reading the same files. */
const inTurn = serialQueue();

async function readAttachments(scope: MailScope, message: Message): Promise<{ parts: Part[]; isWhole: boolean }> {
  const { files = [], problem } = await contentReader(scope, MAX_FILE_BYTES)(message);
  const deadline = Date.now() + MILLISECONDS_A_MESSAGE;
  const parts: Part[] = [];
  let isWhole = problem === undefined;
  for (const file of files.filter(mayHoldText)) {
    if (parts.length === PARTS_A_MESSAGE - 1 || Date.now() > deadline) return { parts, isWhole: false };
    const read = await attachmentText(file, { mostCharacters: MAX_FILE_CHARACTERS });
    if ('text' in read) parts.push({ fileName: file.name, body: read.text.slice(0, MAX_FILE_CHARACTERS) });
    isWhole &&= 'text' in read && !read.cut && read.text.length <= MAX_FILE_CHARACTERS;
  }
  return { parts, isWhole };
}

/** Adds the attachments of one batch of the messages that pass the filter, newest first. False if there are none. */
export function indexAttachments(scope: MailScope, filter: MessageFilter, deadline: number): Promise<boolean> {
  return inTurn(async () => {
    const entries = await withTextIndex(scope, ({ queued, held }) =>
      listMessages(scope, filter, queued)
        .slice(0, MAX_BATCH)
        .flatMap(({ id }) => held.get(id) ?? []),
    );
    const batch: { queued: Entry; done: Entry; parts: Part[] }[] = [];
    let characters = 0;
    for (const queued of entries ?? []) {
      if (batch.length > 0 && (Date.now() > deadline || characters > MAX_CHARACTERS_A_COMMIT)) break;
      const [message] = getMessages(scope, [queued.id]);
      if (!message) continue;
      const { parts, isWhole } = await readAttachments(scope, message);
      batch.push({ queued, done: { ...queued, attachments: isWhole ? 'read' : 'partial' }, parts });
      for (const { body } of parts) characters += body.length;
      await setImmediate();
    }
    if (batch.length > 0) await withTextIndex(scope, (index) => index.addAttachments(batch));
    return batch.length > 0;
  });
}
