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
  '‘': "'",
  '’': "'",
  ʼ: "'",
  '“': '"',
  '”': '"',
  '„': '"',
  '\u00a0': ' ',
  '\u202f': ' ',
};
const SUBSTITUTED = new RegExp(`[${Object.keys(AS_TYPED).join('')}]`, 'g');

/** Folds text for search: drops case, accents and the style of quotes, but keeps the marks that spell other scripts. */
export function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(SUBSTITUTED, (character) => AS_TYPED[character] ?? character)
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
