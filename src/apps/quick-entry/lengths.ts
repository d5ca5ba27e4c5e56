import { AppError } from '../../core/errors.ts';
import { NUMBER_WORDS } from '../../core/plural.ts';
import { parseShift, type Shift } from '../../core/time/shift.ts';
import { MINUTE } from '../../core/time/zone.ts';
import { countOf } from './vocabulary.ts';

const NUMBER_WORD = new RegExp(`\\b(?:${NUMBER_WORDS.join('|')})\\b`, 'g');

/** A length of time in words or digits, such as "an hour and a half" or "2d". */
export function lengthIn(phrase: string): Shift | undefined {
  const digits = phrase
    .replace(/half an hour|(?:a )?half[ -]hour/, '30m')
    .replace('a fortnight', '2w')
    .replace(NUMBER_WORD, (word) => String(countOf(word)))
    .replace(/\ban? (?!half)/g, '1 ')
    .replace(/(\d+)( [a-z]+)? and a half/, '$1.5$2')
    .replace(/(?<=\dh\d\d)$/, 'm')
    .replace(/(?<=\d)-| and /g, ' ');
  try {
    return parseShift(digits);
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

/** A length in words that both `parseShift` and, after "in", `parseMoment` read. */
export function lengthPhrase({ months, days, elapsed }: Shift): string {
  const counts = Object.entries({ months, days, minutes: elapsed / MINUTE }).filter(([, count]) => count !== 0);
  const sign = months + days + elapsed < 0 ? '-' : '';
  return sign + counts.map(([unit, count]) => `${Math.abs(count)} ${unit}`).join(' ');
}
