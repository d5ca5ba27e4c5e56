/** The calendar text that came with a message. */
import { decodeText } from '../../core/decode-text.ts';
import { AppError } from '../../core/errors.ts';
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import type { Context } from '../../core/tools/definition.ts';
import { contentReader, MAX_FILE_BYTES, type MessageContent } from './content/files.ts';
import { withoutInvisible } from './content/text.ts';
import { getMessage } from './messages.ts';
import { openMail } from './scope.ts';

const MAX_CALENDAR_BYTES = 2 * 2 ** 20;

/** Google and others send one invitation twice, as a part and as a file, so the same text is taken once. */
function calendarsIn({ files = [] }: MessageContent): string[] {
  const calendars = files.filter(({ mimeType, name }) => /\/(calendar|ics)$/.test(mimeType) || /\.ics$/i.test(name));
  const texts = calendars.flatMap(({ load, charset, size = 0 }) =>
    load && size <= MAX_CALENDAR_BYTES ? decodeText(load(size), charset) : [],
  );
  const byEvents = new Map(texts.map((text) => [/BEGIN:VEVENT.*END:VEVENT/s.exec(text)?.[0].replace(/\s/g, ''), text]));
  byEvents.delete(undefined);
  return [...byEvents.values()];
}

/** The first event's fields, and any others under `otherEvents`. */
export async function invitationOf(content: MessageContent): Promise<ResultRecord | undefined> {
  const text = calendarsIn(content).join('\r\n');
  if (!text) return undefined;
  const { summarizeCalendar } = await import('../../ical/transfer/summary.ts');
  try {
    const { method, events, total } = summarizeCalendar(withoutInvisible(text));
    const [first, ...otherEvents] = events;
    return withoutEmpty({ ...first, method, otherEvents, eventCount: total > 1 ? total : undefined });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { warning: "The invitation's calendar text is damaged. The attachment action shows it as it is." };
  }
}

export async function invitationText(context: Context, id: string): Promise<string> {
  const scope = await openMail(context);
  const message = getMessage(scope, id);
  const text = calendarsIn(await contentReader(scope, MAX_FILE_BYTES)(message)).join('\r\n');
  if (text) return text;
  throw new AppError(
    'not_found',
    `Message ${message.id} has no invitation on this Mac. Open it in Mail to download one, or create the event from its text.`,
  );
}
