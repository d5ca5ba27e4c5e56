/** The ways in which text may spell what was typed: "e-mail" as "email", "AB1234" as "AB 1234". */
import { fold } from '../names.ts';
import { joined, type Phrase, type Query, type Word } from './query.ts';
import { LONG_NUMBER, SINGLE, wordsIn } from './terms.ts';

/** Punctuation that parts two words as a space does. Between digits it belongs to the number. */
const SEPARATOR = /[!?[\]{}<>|—–、。]|\.{2,}|[,;/](?!\d)|(?<!\d)[,;/]/;
/** A tag such as "#work", or a name such as "C++". "#1041" is a number. */
const SIGNED = /^(#(?!\d+$)[a-z0-9\xc0-\u1fff]+|[a-z]{1,3}(\+\+|#))$/;
const THOUSANDS = /^\D*\d{1,3}([,.' ]\d{3})+\D*$/;

export function phraseOf(text: string, isPrefix: boolean): Phrase | undefined {
  const words = wordsIn(fold(text));
  return words.length > 0 ? { kind: 'phrase', words, isPrefix } : undefined;
}

function numberSpellings(folded: string, groups: string[], reach: Word['reach']): Query {
  const digits = groups.join('');
  const isLong = digits.length >= LONG_NUMBER;
  const whole: Word = { kind: 'word', text: isLong && /^\(?\+/.test(folded) ? `+${digits}` : digits, reach };
  if (groups.length === 1) return whole;
  // Numbers with only spaces between them may be several, as in "1041 1042".
  const apart: Query = /^[\d\s]+$/.test(folded)
    ? { kind: 'and', parts: groups.map((text) => ({ kind: 'word', text, reach })) }
    : { kind: 'phrase', words: groups, isPrefix: reach === 'prefix' };
  return isLong || THOUSANDS.test(folded) ? joined('or', [apart, whole]) : apart;
}

function spacedSpellings(folded: string, reach: Word['reach']): Query[] {
  const words = wordsIn(folded);
  if (words.length === 0) return [];
  const bare = folded.replace(/[.:]$/, '');
  if (SIGNED.test(bare)) return [{ kind: 'word', text: bare, reach: bare.startsWith('#') ? reach : 'whole' }];
  const text = words.join('');
  if (/^\d+$/.test(text)) return [numberSpellings(folded, words, reach)];
  const spellings: Query[] = [{ kind: 'word', text, reach }];
  const isPrefix = reach === 'prefix' || (reach === 'part' && /\D{3}$/.test(words.at(-1) ?? ''));
  if (words.length > 1) spellings.push({ kind: 'phrase', words, isPrefix });
  const runs = words.flatMap((word) => word.match(/\d+|\D+/g) ?? []);
  if (runs.length === words.length) return [joined('or', spellings)];
  // An account number such as "DE89370400440532013000" is written in groups.
  const hasLongNumber = runs.length === 2 && runs.some((run) => /^\d+$/.test(run) && run.length >= LONG_NUMBER);
  spellings.push(
    hasLongNumber
      ? { kind: 'and', parts: runs.map((run) => ({ kind: 'word', text: run, reach: 'part' })) }
      : { kind: 'phrase', words: runs, isPrefix: reach === 'prefix' },
  );
  return [joined('or', spellings)];
}

/** The query for text that was typed without quotes, or `undefined` if it has no word. */
export function spellingsOf(typed: string, reach: Word['reach']): Query | undefined {
  const folded = fold(typed);
  const pieces = folded.includes('://') ? [folded] : folded.split(SEPARATOR);
  const parts = pieces.flatMap((piece) => {
    if (!/[^\0-\x7f]/.test(piece)) return spacedSpellings(piece, reach);
    // Splitting by a group puts the runs of unspaced characters at the odd places.
    return piece
      .split(new RegExp(`(${SINGLE}+)`, 'v'))
      .flatMap((run, index) => (index % 2 ? (phraseOf(run, false) ?? []) : spacedSpellings(run, reach)));
  });
  return parts.length > 0 ? joined('and', parts) : undefined;
}
