/**
 * The date at the end of a text, as in "Call mom tomorrow 5pm". A title can end in words that merely look like one
 * ("Movie night", "Read John 3:16", "Slides for Monday"), so a date is taken only when it is certain.
 */
import { AppError, quote } from '../core/errors.ts';
import { dayOf, type Instant, type Moment } from '../core/time/moment.ts';
import { parseMoment } from '../core/time/parse.ts';
import { takeZone } from '../core/time/phrases/zones.ts';

export type TrailingDate =
  | { title: string; phrase: string; start: string; end?: string; moment: Moment }
  /** `doubt` says why words that look like a date were left in the title. */
  | { title: string; phrase?: undefined; doubt?: string };

const LONGEST_PHRASE = 9;
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)';
const DAYS = [
  'today|tonight|tom+or+ow|tmrw?',
  '(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thu|thurs?|fri',
  // These short names are ordinary words too, so they need a preposition or a time.
  String.raw`(?:on|by|next|this) (?:mon|wed|sat|sun)|(?:mon|wed|sat|sun)(?= (?:at )?(?:\d|noon))`,
  String.raw`${MONTH}\.? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? (?:of )?${MONTH}|on the \d\d?(?:st|nd|rd|th)`,
  String.raw`\d{4}-\d\d-\d\d(?:T\S+)?|\d\d?[./]\d\d?[./]\d{4}`,
  String.raw`in (?:\w+|half an) ?(?:min(?:ute)?|hour|day|week|month|year)s?|this (?:morning|afternoon|evening)`,
  '(?:end of (?:the )?|next )(?:week|month)',
];
const DAY = new RegExp(`\\b(?:${DAYS.join('|')})\\b`, 'i');
/** Without a day, bare digits could be a verse or a score. */
const CLOCK = /\d ?[ap]\.?m\b|\bat (?:\d\d?:\d\d|noon|midnight)\b/i;
/** Title words that would pass for a time, as in "Movie night friday" and "Episode 8 tonight". */
const TITLE_WORD = /^(?:morning|afternoon|evening|night|\d+ (?:tonight|this))\b/i;
/** Words after which a date belongs to the title, or is only part of what was meant. */
const BINDING =
  /(?:^|\s)(?:for|from|of|about|around|since|until|till?|to|through|between|before|after|every|each|other|last|next|this|than|and|or|the|a|my|at|on|by|in|[-–—]|\d\d?(?::\d\d)? ?[ap]m)$/i;
const TIME = String.raw`(\d\d?(?::\d\d)?) ?([ap]m)?`;
const RANGE = new RegExp(String.raw`(?<=^|\s)(?:from )?${TIME} ?(?:[-–—]|to|until) ?${TIME}(?=\s|$)`, 'i');

/** In "12-1pm" and "11-1pm" the start is in the half of the day that puts it before the end. */
function splitRange(phrase: string): { start: string; end?: string } {
  const [range, from = '', fromHalf, to = '', toHalf = ''] = RANGE.exec(phrase) ?? [];
  if (!range || !(toHalf || (from.includes(':') && to.includes(':')))) return { start: phrase };
  const minutes = (time: string): number => (Number.parseInt(time, 10) % 12) * 60 + Number(time.split(':')[1] ?? 0);
  const otherHalf = /a/i.test(toHalf) ? 'pm' : 'am';
  const half = fromHalf ?? (toHalf && (minutes(from) < minutes(to) ? toHalf : otherHalf));
  const zone = phrase.slice(takeZone(phrase).rest.length);
  return { start: phrase.replace(range, from + half), end: to + toHalf + zone };
}

async function momentOf(phrase: string, now: Instant): Promise<Moment | AppError> {
  try {
    return await parseMoment('date', phrase, { now, warn() {} }, { forWrite: true });
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

export async function trailingDate(text: string, now: Instant): Promise<TrailingDate> {
  const whole = text.trim();
  const starts = [...whole.matchAll(/(?<=\s)\S/g)].map(({ index }) => index).slice(-LONGEST_PHRASE);
  let doubt: string | undefined;
  for (const index of starts) {
    const [title, phrase] = [whole.slice(0, index).replace(/[\s,]+$/, ''), whole.slice(index)];
    const { start, end } = splitRange(phrase);
    if (TITLE_WORD.test(phrase) || (!DAY.test(start) && !CLOCK.test(start))) continue;
    const moment = await momentOf(start, now);
    if (moment instanceof AppError) {
      const reason = moment.message.replace(/^.*?date: /, '');
      if (/" is ambiguous/.test(reason)) return { title: whole, doubt: reason.replace(' Give the one you mean.', '') };
      // The shortest ending gives the plainest reason.
      if (/" is (?:a stretch|not a real)/.test(reason)) doubt = reason;
      continue;
    }
    if (BINDING.test(title) || (!DAY.test(start) && DAY.test(title)))
      return { title: whole, doubt: `${quote(phrase)} could be part of the title, or of a longer date.` };
    if (dayOf(moment) < dayOf(now)) return { title: whole, doubt: `${quote(phrase)} is in the past.` };
    return { title, phrase, start, end, moment };
  }
  return { title: whole, doubt };
}
