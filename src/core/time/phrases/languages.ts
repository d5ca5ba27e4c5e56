/**
 * Dates in the language of the user's locale. chrono finds them, and they are put into English, so that the year and
 * the half of the day are chosen by the same rules in every language.
 */
import type { Chrono, ParsedComponents, ParsedResult } from 'chrono-node';
import { type Day, daysBetween, MONTH_NAMES, wallDay, weekdayName } from '../moment.ts';
import { MINUTE } from '../zone.ts';

/** A date in a text, and its parts as English phrases. */
export interface LocalDate {
  index: number;
  text: string;
  day?: string;
  lastDay?: string;
  /** As in "evening". */
  part?: string;
  time?: string;
  endTime?: string;
  /** As in "next week", which chrono takes for the same day of it. */
  isVague?: boolean;
}

/** Each language is a file of its own in the build, and only the user's is ever loaded. */
const LANGUAGES: Record<string, () => Promise<{ casual: Chrono }>> = {
  ar: () => import('chrono-node/ar'),
  de: () => import('chrono-node/de'),
  es: () => import('chrono-node/es'),
  fi: () => import('chrono-node/fi'),
  fr: () => import('chrono-node/fr'),
  id: () => import('chrono-node/id'),
  it: () => import('chrono-node/it'),
  ja: () => import('chrono-node/ja'),
  nl: () => import('chrono-node/nl'),
  pt: () => import('chrono-node/pt'),
  ru: () => import('chrono-node/ru'),
  sv: () => import('chrono-node/sv'),
  uk: () => import('chrono-node/uk'),
  vi: () => import('chrono-node/vi'),
  zh: () => import('chrono-node/zh'),
};

/** The words for "on", "at" and "by" that chrono leaves before a date. */
export const LOCAL_LEAD = /(?<=^| )(?:am|um|bis(?: zum)?|vom|le|à|el|il|na|no|em|dia|op|om|på|den|до) $/i;

export const DOTTED_DATE = /\d\.\d\d?\.\d/;

const REFERENCE_HOUR = 12;
/** chrono gives these the same hour as a day with no time, or as "night". */
const NAMED_TIMES: [string, RegExp][] = [
  ['noon', /\bmittag|\bmidi|mediod[ií]a|meio-dia|mezzogiorno|полдень|中午|正午/i],
  ['midnight', /mitternacht|minuit|medianoche|meia-noite|mezzanotte|middernacht|midnatt|полночь/i],
];
/** chrono leaves these after a day, or takes the Spanish one for a second "tomorrow". */
const MORNING = /^ (?:früh|por la mañana|de manhã)(?= |$)/i;

/** The language of the user's locale, if it is one of those. */
export function localLanguage(): string | undefined {
  const [language = ''] = Intl.DateTimeFormat().resolvedOptions().locale.split('-');
  return Object.hasOwn(LANGUAGES, language) ? language : undefined;
}

function wallOf(fields: ParsedComponents): number {
  const field = (name: Parameters<ParsedComponents['get']>[0]): number => fields.get(name) ?? 0;
  return Date.UTC(field('year'), field('month') - 1, field('day'), field('hour'), field('minute'));
}

function dayIn(fields: ParsedComponents, today: Day): string | undefined {
  const day = wallDay(wallOf(fields));
  if (fields.isCertain('day') && !fields.isCertain('year'))
    return `${fields.get('day')} ${MONTH_NAMES[Number(fields.get('month')) - 1]}`;
  if (fields.isCertain('day')) return day;
  if (!fields.isCertain('weekday')) return undefined;
  // A weekday within the coming week goes by its name, as its time may have passed today.
  const ahead = daysBetween(today, day);
  return ahead >= 0 && ahead < 7 ? weekdayName(day).toLowerCase() : day;
}

/** These languages use a 24-hour clock, but "um 3" is still as likely the afternoon, so the early hours stay open. */
function timeIn(fields: ParsedComponents, text: string): string | undefined {
  if (!fields.isCertain('hour'))
    return /(?:après|apres)-midi/i.test(text) ? undefined : NAMED_TIMES.find(([, names]) => names.test(text))?.[0];
  const [hour, minute] = [Number(fields.get('hour')), String(fields.get('minute')).padStart(2, '0')];
  const isOpen = hour >= 1 && hour <= 6 && !fields.isCertain('meridiem') && !text.includes(`0${hour}`);
  return `${isOpen ? hour : String(hour).padStart(2, '0')}:${minute}`;
}

/** chrono marks a part of the day only by the hour that it implies. */
function partIn(fields: ParsedComponents): string | undefined {
  const hour = Number(fields.get('hour'));
  if (fields.isCertain('hour') || hour === REFERENCE_HOUR) return undefined;
  return hour < 5 || hour >= 22 ? 'night' : hour < 12 ? 'morning' : hour < 17 ? 'afternoon' : 'evening';
}

function translated({ index, text, start, end }: ParsedResult, today: Day): LocalDate {
  if (start.tags().has('result/relativeDateAndTime')) {
    const minutes = (wallOf(start) - Date.parse(`${today}T${REFERENCE_HOUR}:00Z`)) / MINUTE;
    return { index, text, day: minutes < 0 ? `${-minutes} minutes ago` : `in ${minutes} minutes` };
  }
  const [day, lastDay] = [start, end].map((fields) => (fields ? dayIn(fields, today) : undefined));
  const time = timeIn(start, text);
  const parts = {
    day,
    lastDay: lastDay === day ? undefined : lastDay,
    part: time ? undefined : partIn(start),
    time,
    isVague: start.tags().has('result/relativeDate') && !/\d/.test(text),
    endTime: end ? timeIn(end, text) : undefined,
  };
  return { index, text, ...Object.fromEntries(Object.entries(parts).filter(([, value]) => value)) };
}

/** Short weekdays and hours in words are ordinary words too: "so", "mer", "segunda via", "一点". */
function isOrdinaryWord({ text, day, part }: LocalDate, { start }: ParsedResult, after: string): boolean {
  if (/^(?:segunda|terça|quarta|quinta|sexta)$/i.test(text)) return /^ (?!às )[a-z]{3}/i.test(after);
  if (/\d/.test(text)) return !day && /^[\d\s.,-]+$/.test(text);
  if (start.isCertain('weekday')) return /^[a-zа-яäåöáé]{1,3}\.?$/i.test(text.trim());
  return !day && !(part && text.includes(' ')) && !/[今午晚早]/.test(text);
}

export async function findLocalDates(text: string, today: Day, isAhead = true): Promise<LocalDate[]> {
  const library = await LANGUAGES[localLanguage() ?? '']?.();
  // chrono computes in the process's zone, so it is given a date whose local fields are the ones wanted.
  const results =
    library?.casual.parse(text, new Date(`${today}T${REFERENCE_HOUR}:00`), { forwardDate: isAhead }) ?? [];
  return results.flatMap((result) => {
    const date = translated(result, today);
    const after = text.slice(date.index + date.text.length);
    if (isOrdinaryWord(date, result, after) || /por la $/i.test(text.slice(0, date.index))) return [];
    const [morning] = MORNING.exec(after) ?? [];
    if (/^ midi(?= |$)/i.test(after)) return { ...date, text: `${date.text} midi`, time: 'noon' };
    return morning ? { ...date, text: date.text + morning, part: 'morning' } : date;
  });
}

/** A phrase that is one date in the user's language. Digits alone are in no language, apart from a date with dots. */
export async function wholeLocalDate(phrase: string, today: Day, isAhead: boolean): Promise<LocalDate | undefined> {
  if (/^[\d\s.,:/-]*$/.test(phrase) && !DOTTED_DATE.test(phrase)) return undefined;
  const [date, another] = await findLocalDates(phrase, today, isAhead);
  if (!date || another || date.lastDay || date.endTime) return undefined;
  const rest = phrase.slice(0, date.index).replace(LOCAL_LEAD, '') + phrase.slice(date.index + date.text.length);
  return rest.trim() ? undefined : date;
}
