/** Takes from a line a date in the language of the user's locale. */
import { quote } from '../../../core/errors.ts';
import type { Day } from '../../../core/time/moment.ts';
import { findLocalDates, LOCAL_LEAD, type LocalDate } from '../../../core/time/phrases/languages.ts';
import { type Draft, UnreadSchedule, words } from './draft.ts';
import { DAY, TIME, TO } from './vocabulary.ts';

/** The library reads no repeats, and would take "jeden Montag" for one Monday. */
const REPEAT =
  /(?<=^| )(?:jede[nrs]?|täglich|wöchentlich|monatlich|jährlich|(?:mon|diens|donners|frei|sams|sonn)tags|mittwochs|chaque|tou(?:te)?s les|cada|tod[ao]s (?:l?[ao]s)|toda|ogni|tutti i|elke|iedere|varje|joka|кажд\S+|кожн\S+|щодня|щотижня|setiap|mỗi|كل) ?\S*(?= |$)|[毎每]\S{1,2}/i;
/** After these a date belongs to the title, as in "Folien für Montag" and "por la mañana". */
const BINDING = /(?:^| )(?:für|von|guten|pour|de|du|para|la|del|do|da|per|di|voor|van|för|для) $/i;
const ENGLISH = words(`(?:${DAY}|${TIME})(?:${TO}${TIME})?|at|on`);

export function findLocalRepeat(draft: Draft, isLocal: boolean): string | undefined {
  return isLocal ? REPEAT.exec(draft.text)?.[0] : undefined;
}

export async function takeLocalDate(draft: Draft, today: Day): Promise<LocalDate | undefined> {
  // What reads as English too is left to the English readers, which know more.
  const dates = (await findLocalDates(draft.text, today)).filter(({ text }) => text.replace(ENGLISH, '').trim());
  const [first] = dates;
  if (!first) return undefined;
  const repeat = findLocalRepeat(draft, true);
  if (repeat) throw new UnreadSchedule(`${quote(repeat)} is a repeat, and repeats are read only in English.`);
  let schedule = first;
  for (const date of dates) {
    const before = draft.text.slice(0, date.index);
    const lead = LOCAL_LEAD.exec(before)?.[0] ?? '';
    const isSecond = date !== first && ((date.day && schedule.day) || (date.time && schedule.time));
    if (isSecond || (!lead && !date.lastDay && !date.endTime && BINDING.test(before)))
      throw new UnreadSchedule(`${quote(date.text)} could be part of the title, or of a longer date.`);
    draft.take(draft.piece(date.index - lead.length, lead.length + date.text.length));
    schedule = { ...schedule, ...date };
  }
  return schedule;
}
