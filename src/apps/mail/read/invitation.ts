/** The calendar text that came with a message. */
import { decodeText } from '../../../core/decode-text.ts';
import { AppError } from '../../../core/errors.ts';
import { type ResultRecord, withoutEmpty } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { contentReader, MAX_FILE_BYTES, type MessageContent } from '../content/files.ts';
import { withoutInvisible } from '../content/text.ts';
import { getMessage } from '../envelope-index/messages.ts';
import { openMail } from '../envelope-index/scope.ts';

const MAX_CALENDAR_BYTES = 2 * 2 ** 20;

function calendarFiles({ files = [] }: MessageContent): NonNullable<MessageContent['files']> {
  return files.filter(({ mimeType, name }) => /\/(calendar|ics)$/.test(mimeType) || /\.ics$/i.test(name));
}

/** The text from the first event to the end of the last, without its spacing. */
function eventsIn(text: string): string {
  const upper = text.toUpperCase();
  const from = upper.indexOf('BEGIN:VEVENT');
  return from < 0 ? '' : upper.slice(from, upper.lastIndexOf('END:VEVENT')).replace(/\s/g, '');
}

/** Google and others send one invitation twice, as a part and as a file, so the same text is taken once. */
function calendarsIn(content: MessageContent): string[] {
  const texts = calendarFiles(content).flatMap(({ load, charset, size = 0 }) =>
    load && size <= MAX_CALENDAR_BYTES ? decodeText(load(size), charset) : [],
  );
  const byEvents = new Map(texts.map((text) => [eventsIn(text), text]));
  byEvents.delete('');
  return [...byEvents.values()];
}

/** The first event's fields, and any others under `otherEvents`. */
export async function invitationOf(content: MessageContent): Promise<ResultRecord | undefined> {
  const text = calendarsIn(content).join('\r\n');
  if (!text) return undefined;
  const { summarizeCalendar } = await import('../../../ical/transfer/summary.ts');
  try {
    const { method, events, total } = summarizeCalendar(withoutInvisible(text));
    const [first, ...otherEvents] = events;
    return withoutEmpty({ ...first, method, otherEvents, eventCount: total > 1 ? total : undefined });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { warning: "The invitation's calendar text is damaged. The attachment action shows it as it is." };
  }
}

/** `sender` is the address alone. */
export async function invitationText(context: Context, id: string): Promise<{ text: string; sender: string }> {
  const scope = await openMail(context);
  const message = getMessage(scope, id);
  const content = await contentReader(scope, MAX_FILE_BYTES)(message);
  if (calendarFiles(content).some(({ size = 0 }) => size > MAX_CALENDAR_BYTES))
    throw new AppError(
      'limit_exceeded',
      `A calendar file in message ${message.id} is over the limit of 2 MiB. Save it, and import the file.`,
    );
  const text = calendarsIn(content).join('\r\n');
  if (text) return { text, sender: /<([^<>]*)>$/.exec(message.from)?.[1] ?? message.from };
  throw new AppError(
    'not_found',
    `Message ${message.id} has no invitation on this Mac. Open it in Mail to download one, or create the event from its text.`,
  );
}
