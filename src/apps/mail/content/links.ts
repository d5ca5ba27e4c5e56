/** Long links, which are nearly always trackers and would crowd out a message's text. */

/** A link to a meeting or a document is shorter than this. */
const LONGEST_LINK = 300;
const LONGEST_IN_A_NEWSLETTER = 80;
/** Mail with more long links than this is a newsletter in all but its headers. */
const MANY_LINKS = 10;
/** Brackets may be inside a link, but closing punctuation belongs to the sentence. */
const LONG_LINK = new RegExp(String.raw`https?://[^\s<>"]{${LONGEST_IN_A_NEWSLETTER - 8},}[^\s<>".,;:!?)\]]`, 'gi');

/** Leaves only the site of each long link, as in `https://example.com/…`. */
export function withShortLinks(text: string, isNewsletter = false): string {
  const count = text.match(LONG_LINK)?.length ?? 0;
  if (count === 0) return text;
  const longest = isNewsletter || count > MANY_LINKS ? LONGEST_IN_A_NEWSLETTER : LONGEST_LINK;
  return text.replace(LONG_LINK, (link) =>
    link.length > longest && URL.canParse(link) ? `${new URL(link).origin}/…` : link,
  );
}
