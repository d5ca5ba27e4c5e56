/** A message's attachments, and the one that a call names. */
import { AppError, invalidInput, quote } from '../../../core/errors.ts';
import { chooseFrom, findByName, fold, matchName } from '../../../core/names.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Attachment, AttachmentSource } from '../content/attachments.ts';
import { attachmentNames, contentReader, MAX_FILE_BYTES } from '../content/files.ts';
import { getMessage } from '../envelope-index/messages.ts';
import { openMail } from '../envelope-index/scope.ts';

export type WholeAttachment = Attachment & AttachmentSource;

export interface Attachments {
  names: string[];
  /** Throws unless the attachment is whole on this Mac. `name` may be left out when there is only one. */
  get(name?: string): WholeAttachment;
}

/** Accents and the narrow space in a screenshot's name are hard to type, so a name that fits only one without them will do. */
function nameAmong(names: string[], name: string): string {
  const all = names.map((title) => ({ id: title, title }));
  const [alike, ...others] = names.filter((each) => fold(each) === fold(name));
  const isOnlyAlike = alike && others.length === 0 && matchName(all, name).length === 0;
  return isOnlyAlike ? alike : findByName(all, name, 'Attachment').title;
}

export async function attachmentsOf(context: Context, id: string): Promise<Attachments> {
  const scope = await openMail(context);
  const message = getMessage(scope, id);
  const content = await contentReader(scope, MAX_FILE_BYTES)(message);
  const { files = [], problem } = content;
  const names = attachmentNames(scope, message, content);
  const [first] = names;
  if (!first) throw new AppError('not_found', `Message ${message.id} has no attachments.`);
  return {
    names,
    get(name) {
      if (!name && names.length > 1) throw invalidInput('name', `is required. ${chooseFrom(names)}`);
      const found = name ? nameAmong(names, name) : first;
      const file = files.find((each) => each.name === found);
      if (problem === 'cut' && (!file || (file === files.at(-1) && file.isInMessage)))
        throw new AppError('limit_exceeded', `Message ${message.id} is over the limit of 64 MiB. Open it in Mail.`);
      const { load, size = 0 } = file ?? {};
      if (!file || !load || (problem === 'damaged' && file.isInMessage)) {
        throw new AppError(
          'not_found',
          `Attachment ${quote(found)} is not whole on this Mac. Open the message in Mail to download it.`,
        );
      }
      return { ...file, load, size };
    },
  };
}
