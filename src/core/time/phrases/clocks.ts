/** The time of day in a phrase. chrono makes "at 5" five in the morning and "midnight tonight" noon. */
import { DAY, HOUR, MINUTE } from '../zone.ts';
import { UnreadablePhrase } from './unreadable.ts';

export interface ClockPhrase {
  /** Each reading, in milliseconds from the start of the day named. The small hours of its night are past 24 hours. */
  times: number[];
  doubt?: string;
  /** Only a part of the day was named. */
  isVague?: boolean;
}

const USUAL_HOURS: Record<string, number> = { morning: 9, afternoon: 15, evening: 18, night: 20 };
const HALF_DAY = 12 * HOUR;

const PART = /(?:\b(?:in the|at) )?\b(?:(this |last |to))?(morning|afternoon|evening|night)\b/;
const NAMED = /(?:\bat |@ ?)?\b(?:12 )?(noon|midday|midnight)\b/;
/** A number is a time only if something marks it as one: the rest belong to the date. */
const DIGITS = [
  /(?:\bat |@ ?)?(?<![\w:./-])(\d\d?)(?:[:.](\d\d)(?::(\d\d))?)? ?(am|pm)\b/,
  /(?:\bat |@ ?)?(?<![\w:./-])(\d\d?):(\d\d)(?::(\d\d))?(?![\w:./-])/,
  /(?:\bat |@ ?)?(?<![\w:./-])(\d\d?)(?:h(\d\d)?| o'? ?clock)\b/,
  /(?:\bat |@ ?)(\d\d?)(?:\.(\d\d))?(?![\w:./-])/,
];
const RANGE = /\d(?: ?[ap]m)?(?: ?[–—] ?| - | to | until | till )\d|(?:[ap]m|:\d\d)-\d|\d-\d\d?(?::\d\d| ?[ap]m)/;

function inPart(time: number, part: string): number {
  const early = time % HALF_DAY;
  if (part === 'morning') return early;
  return part !== 'afternoon' && early < (part === 'night' ? 5 : 1) * HOUR ? early + DAY : early + HALF_DAY;
}

function readDigits(
  [text, hour = '', minute, second, meridiem]: RegExpExecArray,
  part: string | undefined,
): ClockPhrase {
  const hours = Number(hour);
  if (hours > (meridiem ? 12 : 23) || Number(minute) > 59 || Number(second) > 59)
    throw new UnreadablePhrase('is not a real date or time.');
  const time = hours * HOUR + Number(minute ?? 0) * MINUTE + Number(second ?? 0) * 1_000;
  const isFullClock = hours === 0 || hours > 12 || hour.startsWith('0') || /\dh/.test(text);
  const stated = meridiem ? (time % HALF_DAY) + (meridiem === 'pm' ? HALF_DAY : 0) : isFullClock ? time : undefined;
  if (part) {
    const implied = inPart(time, part);
    return { times: stated === undefined || stated === implied % DAY ? [implied] : [stated, implied] };
  }
  if (stated !== undefined) return { times: [stated] };
  // A 24-hour clock has no other way to write 10:30.
  if (minute && hours >= 10) return { times: [time], doubt: hours < 12 && !second ? 'has no am or pm' : undefined };
  return { times: [time % HALF_DAY, (time % HALF_DAY) + HALF_DAY] };
}

function without(text: string, match: RegExpExecArray | null | undefined, replacement = ''): string {
  if (!match) return text;
  const joined = `${text.slice(0, match.index)} ${replacement} ${text.slice(match.index + match[0].length)}`;
  return joined.replace(/ +/g, ' ').trim().replace(/^on /, '');
}

/** `rest` is what is left to name the day. Only a write takes "evening" alone, at its usual hour. */
export function takeClock(phrase: string, forWrite: boolean): { rest: string; clock?: ClockPhrase } {
  if (RANGE.test(phrase)) throw UnreadablePhrase.stretch();
  const partMatch = PART.exec(phrase);
  const [, which, part] = partMatch ?? [];
  // In "8 tonight" and "5 in the afternoon" it is the part of the day that marks the number as a time.
  const marked = part
    ? phrase.replace(/(?<!at )(?<![\w:./-])(\d\d?) (?=in the|at night|tonight|this )/, 'at $1 ')
    : phrase;
  const text = without(marked, PART.exec(marked), which && (which === 'last ' ? 'yesterday' : 'today'));

  const named = NAMED.exec(text);
  if (named) {
    const rest = without(text, named);
    if (named[1] !== 'midnight') return { rest, clock: { times: [HALF_DAY] } };
    return { rest, clock: { times: part || !rest || rest === 'today' ? [DAY] : [0, DAY] } };
  }
  const digits = DIGITS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (digits) return { rest: without(text, digits), clock: readDigits(digits, part) };
  if (!part) return { rest: text };
  if (!forWrite) throw UnreadablePhrase.vague();
  return {
    rest: text,
    clock: { times: [(USUAL_HOURS[part] ?? 0) * HOUR], doubt: 'names no exact time', isVague: true },
  };
}
