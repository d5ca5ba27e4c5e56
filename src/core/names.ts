import { AppError, escaped, quote } from './errors.ts';

export interface Named {
  id: string;
  title: string;
}

/** Names or ids that a user allowed. Absent means all; empty means none. */
export type Allowlist = readonly string[] | undefined;

const NAMES_SHOWN = 50;

function lower(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** What people type for characters that Unicode does not take apart, and for those that keyboards substitute. */
const AS_TYPED: Record<string, string> = {
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ı: 'i',
  ð: 'd',
  ħ: 'h',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  '‐': '-',
  '‘': "'",
  '’': "'",
  ʼ: "'",
  '“': '"',
  '”': '"',
  '„': '"',
};
const SUBSTITUTED = new RegExp(`[${Object.keys(AS_TYPED).join('')}]`, 'g');

/**
 * Marks that people leave out: accents, the vowel points of Hebrew, Arabic and Syriac, the nukta, and what is
 * invisible. The marks that spell Indic, Thai and Japanese words are not among them.
 */
const OPTIONAL_MARKS =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: each mark is meant by itself.
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u0730-\u074a\u093c\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\xad\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
/** Arabic, Persian, Devanagari and Thai digits. The low four bits of each, less 6 for Devanagari, are its value. */
const OTHER_DIGITS = /[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u0e50-\u0e59]/g;

function westernDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code >> 8 === 9 ? code - 6 : code) & 15);
}

/** Characters beyond ASCII that lie close together. Most of a long text is often outside these, and quick to fold. */
const BEYOND_ASCII = /[^\0-\x7f]+(?:[\0-\x7f]{1,80}[^\0-\x7f]+){0,200}/g;
const LONG_TEXT = 500;

/** Folds text for search: drops case, width, optional marks and the style of quotes and digits. Lines stay lines. */
export function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text.length < LONG_TEXT ? foldUnicode(text) : text.replace(BEYOND_ASCII, foldUnicode).toLowerCase();
}

function foldUnicode(text: string): string {
  return text
    .normalize('NFKD')
    .replace(OPTIONAL_MARKS, '')
    .toLowerCase()
    .replace(SUBSTITUTED, (character) => AS_TYPED[character] ?? character)
    .replace(OTHER_DIGITS, westernDigit)
    .normalize('NFC');
}

/** Whether two names are spelled alike, case included, in whichever Unicode form. */
export function sameSpelling(a: string, b: string): boolean {
  return a.normalize('NFC') === b.normalize('NFC');
}

/** The candidates that match by id, or else by name in NFC, or else by name ignoring case. */
export function matchName<T extends Named>(candidates: readonly T[], name: string): T[] {
  const byId = candidates.filter((candidate) => candidate.id === name);
  if (byId.length > 0) return byId;
  const exact = candidates.filter(({ title }) => sameSpelling(title, name));
  return exact.length > 0 ? exact : candidates.filter(({ title }) => sameName(title, name));
}

/** The candidates on the allowlist. An entry that matches several spellings by ignoring case allows none of them. */
export function allowedBy<T extends Named>(allowlist: Allowlist, candidates: readonly T[]): T[] {
  if (!allowlist) return [...candidates];
  const allowed = new Set(
    allowlist.flatMap((entry) => {
      const matches = matchName(candidates, entry);
      return new Set(matches.map(({ title }) => title.normalize('NFC'))).size === 1 ? matches : [];
    }),
  );
  return candidates.filter((candidate) => allowed.has(candidate));
}

export function sameName(a: string, b: string): boolean {
  return lower(a) === lower(b);
}

/** The closing sentence of an error about a name, which lists the names to choose from. */
export function chooseFrom(names: string[]): string {
  const shown = [...new Set(names)].slice(0, NAMES_SHOWN).map(quote);
  return shown.length > 0 ? `Choose from: ${shown.join(', ')}.` : 'There are none to choose from.';
}

/** Half of what a warning can hold. */
const NAMES_LENGTH = 200;

/** As many of the names as fit in a warning, as in `"Milk", "Eggs" and 3 more`. */
export function namesText(names: string[]): string {
  let length = 0;
  const shown = names.filter((name, index) => {
    length += name.length + 2;
    return index === 0 || length <= NAMES_LENGTH;
  });
  return shown.join(', ') + (shown.length < names.length ? ` and ${names.length - shown.length} more` : '');
}

export function nameNotFound(subject: string, name: string, names: string[]): AppError {
  return new AppError('not_found', `${subject} '${escaped(name)}' not found. ${chooseFrom(names)}`);
}

/** `subject` is capitalised, as in `List`. */
export function findByName<T extends Named>(candidates: readonly T[], name: string, subject: string): T {
  const [match, ...others] = matchName(candidates, name);
  if (!match)
    throw nameNotFound(
      subject,
      name,
      candidates.map(({ title }) => title),
    );
  if (others.length > 0) {
    const ids = [match, ...others].map(({ id }) => quote(id)).join(', ');
    throw new AppError(
      'ambiguous',
      `More than one ${subject.toLowerCase()} is named ${quote(name)}. Give one of these ids instead: ${ids}.`,
    );
  }
  return match;
}
