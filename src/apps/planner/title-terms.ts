/** What an event's title says of its subject and its people. */
import { fold } from '../../core/names.ts';

const TERMS = 5;
/** Words that say only that something is a meeting, or that join others. */
const GENERIC = new Set(
  `about and at breakfast call catch chat coffee daily dinner drinks for from in lunch meet meeting monthly of on re
  session sync team that the this to up w weekly with`.split(/\s+/),
);

/** The words that could tell this event from another. */
function tellingWords(title: string): string[] {
  return [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(title)].flatMap(
    ({ segment, isWordLike }) =>
      isWordLike && /\p{L}/u.test(segment) && !GENERIC.has(fold(segment)) ? segment.replace(/['’]s$/, '') : [],
  );
}

/** The telling words that may be names: those with a capital, or in a script that has none. */
export function namesIn(title: string): string[] {
  return tellingWords(title).filter((word) => word.length > 1 && !/^\p{Ll}/u.test(word));
}

/** Searches for mail about the event, the narrowest first. */
export function mailSearchesFor(title: string): string[] {
  return [...new Set([tellingWords(title), namesIn(title)].map((words) => words.join(' ')))].filter(Boolean);
}

/**
 * Search terms for notes and reminders, the strongest first: the whole title, people's full names, then the title's
 * longest words.
 */
export function termsFor(title: string, people: { name?: string }[]): string[] {
  const words = tellingWords(title).filter((word) => word.length >= (/\p{Ideographic}/u.test(word) ? 2 : 4));
  const names = people.flatMap(({ name }) => (name?.includes(' ') ? name : [])).slice(0, 2);
  const whole = GENERIC.has(fold(title.trim())) ? [] : [title.trim()];
  return [...new Set([...whole, ...names, ...words.sort((a, b) => b.length - a.length)])]
    .filter(Boolean)
    .slice(0, TERMS);
}
