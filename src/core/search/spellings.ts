/** The ways in which text may spell what was typed: "e-mail" as "email", "AB1234" as "AB 1234". */
import { fold } from '../names.ts';
import { joined, type Phrase, type Query, type Word } from './query.ts';
import { LONG_NUMBER, SINGLE, wordsIn } from './terms.ts';
import { variantsOf } from './variants.ts';

/** Punctuation that parts two words as a space does. Between digits it belongs to the number. */
const SEPARATOR = /[!?[\]{}<>|—、。]|\.{2,}|[,;/–](?!\d)|(?<!\d)[,;/–]/;
/** A tag such as "#work", or a name such as "C++". "#1041" is a number. */
const SIGNED = /^(#(?!\d+$)[a-z0-9\xc0-\u1fff]+|[a-z]{1,3}(\+\+|#))$/;
const THOUSANDS = /^\D*\d{1,3}([,.' ]\d{3})+\D*$/;
/** An amount with cents, as "$1,234.50", "1.234,50" or "1234.50". */
const AMOUNT = /^\D*(\d{4,}|\d{1,3}(?:[,.' ]\d{3})+)[.,](\d\d)\D*$/;
/** From this length on, a mix of letters and digits is a code that text may write in groups, such as a postcode. */
const SHORTEST_GROUPED_CODE = 6;
const LONGEST_GROUPED_CODE = 34;

export function phraseOf(text: string, isPrefix: boolean): Phrase | undefined {
  const words = wordsIn(fold(text));
  return words.length > 0 ? { kind: 'phrase', words, isPrefix } : undefined;
}

function exactly(words: string[]): Phrase {
  return { kind: 'phrase', words, isPrefix: false };
}

/** With and without the marks between its thousands. "48,000.00" is also written with no cents. */
function amountSpellings(units: string, cents: string): Query {
  const forms = [[units], units.split(/(?=(?:\d{3})+$)/)];
  const rounded: Query[] = cents === '00' ? [{ kind: 'word', text: units, reach: 'whole' }] : [];
  return joined('or', [...forms.map((groups) => exactly([...groups, cents])), ...rounded]);
}

/** "SW1A1AA" is written in two parts, and "NL91ABNA0417164300" in fours. `runs` are its runs of letters and of digits. */
function groupings(runs: string[]): Phrase[] {
  const code = runs.join('');
  if (runs.length < 3 || code.length < SHORTEST_GROUPED_CODE || code.length > LONGEST_GROUPED_CODE) return [];
  const inTwo = runs.slice(1).map((_, index) => [runs.slice(0, index + 1).join(''), runs.slice(index + 1).join('')]);
  return [...inTwo, code.match(/.{1,4}/g) ?? []].map(exactly);
}

function numberSpellings(folded: string, groups: string[], reach: Word['reach']): Query {
  const [, units, cents] = AMOUNT.exec(folded) ?? [];
  const isAmount = units && cents && reach !== 'prefix' && !folded.includes('+');
  if (isAmount) return amountSpellings(units.replace(/\D/g, ''), cents);
  // The zero of "+44 (0)20 7946 0958" is dialled only within the country.
  const digits = /^\+\d+ ?\(0\)/.test(folded) ? groups.toSpliced(1, 1).join('') : groups.join('');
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
    ...groupings(runs),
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
  const variants = variantsOf(typed).map((text): Word => ({ kind: 'word', text, reach: 'whole' }));
  return parts.length > 0 ? joined('or', [joined('and', parts), ...variants]) : undefined;
}
