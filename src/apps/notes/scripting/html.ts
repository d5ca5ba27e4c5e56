/** Notes takes and gives a body only as HTML, and what it gives is not quite what it takes. */

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', '\u00a0': 'nbsp' };
const SIGNS = Object.fromEntries(Object.entries(ENTITIES).map(([sign, name]) => [name, sign]));
const TAG = /<\/?(\w+)[^<>]*>/g;

/** Headings are judged by the line that they are in. */
const HARMLESS = ['div', 'br', 'h1', 'h2', 'h3', 'b', 'i', 'strike', 'span', 'font', 'sup', 'sub'];
/** Tags that may hide a loss: a link can look like underlining, and a checklist like a list. */
const IN_DOUBT: Record<string, string> = {
  u: 'underlined text, which may be a link',
  ul: 'lists, which may be checklists with ticks',
  ol: 'lists, which may be checklists with ticks',
  li: 'lists, which may be checklists with ticks',
};
const LOST: Record<string, string> = { a: 'links', tt: 'monospaced text', blockquote: 'block quotes' };

/** HTML collapses spaces, and nothing shows that Notes honours `white-space`, so they are written as no-break spaces. */
export function keepingSpaces(html: string): string {
  return html.replace(/ {2,}|\t|(?<=^|<(?:div|li)>) | (?=$|<\/(?:div|li)>)/g, (spaces) =>
    '&nbsp;'.repeat(spaces === '\t' ? 4 : spaces.length),
  );
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&${ENTITIES[sign]};`);
}

/** The lines of a body that hold some text. */
function filledLines(html: string): string[] {
  return html.split(/<\/(?:div|li)>/).filter((line) => line.replace(TAG, '').trim() !== '');
}

/** Notes shows its Title style as `h1`, but makes only large bold text of an `h1` that it is given. */
export function startsWithTitleStyle(html: string): boolean {
  return /<h1\b/.test(filledLines(html)[0] ?? '');
}

export function fontSizesIn(html: string): number[] {
  return Array.from(html.matchAll(/<[^<>]*font-size: ?([\d.]+)px/g), ([, size]) => Number(size));
}

/** What a rewrite of this HTML might lose. With `isVerified`, the note is known to hold no links or checklists. */
export function fragileInHtml(html: string, isVerified: boolean): string[] {
  const tags = new Set(Array.from(html.matchAll(TAG), ([, name = '']) => name.toLowerCase()));
  const risky = [...tags].filter((tag) => !HARMLESS.includes(tag) && !(isVerified && IN_DOUBT[tag]));
  const hasHeadings = filledLines(html).some((line, index) => (index === 0 ? /<h[23]\b/ : /<h[123]\b/).test(line));
  return [
    ...(hasHeadings ? ['headings'] : []),
    ...risky.map((tag) => IN_DOUBT[tag] ?? LOST[tag] ?? 'special formatting'),
  ];
}

/** A text without its spaces and line breaks, which Notes is free with. */
export function wordsOf(text: string): string {
  return text.replace(/\s+/g, '').normalize();
}

export function sameWords(a: string, b: string): boolean {
  return wordsOf(a) === wordsOf(b);
}

export function decodeEntities(html: string): string {
  return html.replace(/&(amp|lt|gt|quot|nbsp);/g, (_entity, name: string) => SIGNS[name] ?? '');
}

/** The words of HTML that we wrote, for `sameWords`. */
export function textOfHtml(html: string): string {
  return decodeEntities(html.replace(TAG, ''));
}

/**
 * The body in a form that can be written back unharmed, or undefined if the HTML does not hold the note's whole text.
 * Notes leaves the `;` off its entities, and would then read a real `;` as part of one.
 */
export function writableBody(html: string, text: string): string | undefined {
  const whole = [html.replace(/&(amp|lt|gt|quot|nbsp)/g, '&$1;'), html].find((each) =>
    sameWords(textOfHtml(each), text),
  );
  return whole?.replace(/[^\n]+/g, (line) => (line.trim() ? keepingSpaces(line) : ''));
}
