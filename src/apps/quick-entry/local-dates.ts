/** Takes from a line a date in the language of the user's locale. */
import { quote } from '../../core/errors.ts';
import type { Day } from '../../core/time/moment.ts';
import {
  DOTTED_DATE,
  findLocalDates,
  LOCAL_LEAD,
  type LocalDate,
  localLanguage,
} from '../../core/time/phrases/languages.ts';
import { type Draft, type Piece, UnreadSchedule, words } from './draft.ts';
import { LENGTH, NAMED_DATE, TIME, TO, WEEKDAY } from './vocabulary.ts';

/** The library reads no repeats, and would take "jeden Montag" for one Monday. */
const REPEAT =
  /(?<=^| )(?:jede[nrs]?|täglich|wöchentlich|monatlich|jährlich|(?:mon|diens|donners|frei|sams|sonn)tags|mittwochs|chaque|tou(?:te)?s les|cada|tod[ao]s (?:l?[ao]s)|toda|ogni|tutti i|elke|iedere|varje|joka|кажд\S+|кожн\S+|щодня|щотижня|setiap|mỗi|كل) ?\S*(?= |$)|[毎每]\S{1,2}/i;
/** After these a date belongs to the title, as in "Folien für Montag" and "por la mañana". */
const BINDING = /(?<=^| )(?:a|für|von|guten|pour|de|du|para|la|del|do|da|per|di|voor|van|för|для) $/i;
/** Japanese puts its "on" and "by" after the date. */
const PARTICLE = /^(?:までに?|に|の|は)/;
const ENGLISH = words(`${NAMED_DATE}|${WEEKDAY}|in ${LENGTH}|${TIME}(?:${TO}${TIME})?|[\\d/-]+|at|on`);

/** What reads as English too is left to the English readers, which know more. Dots mark the locale's own order. */
function isEnglish(text: string): boolean {
  return !DOTTED_DATE.test(text) && !text.replace(ENGLISH, '').trim();
}

export function findLocalRepeat(draft: Draft): string | undefined {
  return localLanguage() ? REPEAT.exec(draft.text)?.[0] : undefined;
}

/** The date with the small words around it, or `undefined` for a day that belongs to the title. */
function pieceOf(draft: Draft, { index, text, day, lastDay, endTime }: LocalDate): Piece | undefined {
  const { before, after } = draft.piece(index, text.length);
  const lead = (LOCAL_LEAD.exec(before) ?? (lastDay || endTime || !day ? BINDING.exec(before) : undefined))?.[0] ?? '';
  if (!lead && BINDING.test(before)) return undefined;
  return draft.piece(index - lead.length, lead.length + text.length + (PARTICLE.exec(after)?.[0].length ?? 0));
}

export async function takeLocalDate(draft: Draft, today: Day): Promise<LocalDate | undefined> {
  const dates = (await findLocalDates(draft.text, today)).filter(({ text }) => !isEnglish(text));
  let [schedule] = dates;
  if (!schedule) return undefined;
  const repeat = findLocalRepeat(draft);
  if (repeat) throw new UnreadSchedule(`${quote(repeat)} is a repeat, and repeats are read only in English.`);
  for (const date of dates) {
    const piece = pieceOf(draft, date);
    const isSecond = date !== dates[0] && ((date.day && schedule.day) || (date.time && schedule.time));
    if (!piece || isSecond) throw UnreadSchedule.uncertain(date.text);
    draft.take(piece);
    schedule = { ...schedule, ...date };
  }
  return schedule;
}
