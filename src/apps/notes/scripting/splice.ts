/** Changing one piece of a note's text inside its HTML, and leaving all the rest as it is. */
import { SOFT_RETURN } from '../body/paragraphs.ts';
import { decodeEntities, escapeHtml, keepingSpaces } from './html.ts';

interface Token {
  html: string;
  /** The one character of text that the token stands for, if any. */
  character?: string;
  /** True for a tag, or a line's end where the kind of line changes: removing either would restyle other text. */
  isFixed: boolean;
}

export interface Splice {
  /** A position in the text that `plainText` gives. */
  at: number;
  removed: string;
  inserted: string;
}

const TOKEN = /(?:<br>)?<\/(div|li)>\n?(<\1>)?|<[^<>]*>|&\w+;|[\s\S]/g;

function tokensOf(body: string): Token[] {
  return Array.from(body.matchAll(TOKEN), ([html, line, next]): Token => {
    if (line || html === '<br>' || html === SOFT_RETURN)
      return { html, character: '\n', isFixed: Boolean(line) && !next };
    if (html.startsWith('<') || html === '\n') return { html, isFixed: true };
    return { html, character: withPlainSpaces(decodeEntities(html)), isFixed: false };
  });
}

export function withPlainSpaces(text: string): string {
  return text.replaceAll('\u00a0', ' ');
}

export function plainText(body: string): string {
  return tokensOf(body)
    .map(({ character = '' }) => character)
    .join('');
}

/** Drops the start and end that both texts share, so that the words round a change may be in any style. */
export function trimSplice({ at, removed, inserted }: Splice): Splice {
  const [old, next] = [[...removed], [...inserted]];
  const differsAt = (a: string[], b: string[]): number =>
    [...a, undefined].findIndex((each, index) => !each || each !== b[index]);
  const head = old.splice(0, differsAt(old, next));
  next.splice(0, head.length);
  const tail = differsAt(old.toReversed(), next.toReversed());
  const core = (characters: string[]): string => characters.slice(0, characters.length - tail).join('');
  return { at: at + head.join('').length, removed: core(old), inserted: core(next) };
}

/** The tags that are open after these tokens, from their line's own inwards. */
function openTags(tokens: Token[]): { name: string; html: string }[] {
  let open: { name: string; html: string }[] = [];
  for (const [html, closes, name = ''] of tokens.flatMap((token) => [...token.html.matchAll(/<(\/?)(\w+)[^<>]*>/g)])) {
    if (closes) open = open.slice(0, -1);
    else if (name !== 'br') open = [...(name === 'div' || name === 'li' ? [] : open), { name, html }];
  }
  return open;
}

/** Returns undefined if the removed text has several styles. `losesStyle` means that all text in a style goes. */
export function applySplice(
  body: string,
  { at, removed, inserted }: Splice,
): { body: string; losesStyle: boolean } | undefined {
  const tokens = tokensOf(body);
  const places = tokens.flatMap(({ character }, index) => (character ? index : []));
  const [previous = -1, first = tokens.length] = [places[at - 1], places[at]];
  // New text continues what is before it on its line, and else starts that line.
  const start = removed || (tokens[previous]?.character ?? '\n') === '\n' ? first : previous + 1;
  const end = removed ? (places[at + removed.length - 1] ?? first) + 1 : start;
  if (tokens.slice(start, end).some(({ isFixed }) => isFixed)) return undefined;
  const open = openTags(tokens.slice(0, start));
  const closing = open.map(({ name }) => `</${name}>`).reverse();
  const lineBreak = [...closing, ...open.map(({ html }) => html)].join('') || '<br>';
  const htmlOf = (part: Token[]): string => part.map(({ html }) => html).join('');
  const whole =
    htmlOf(tokens.slice(0, start)) + escapeHtml(inserted).replaceAll('\n', lineBreak) + htmlOf(tokens.slice(end));
  return {
    body: keepingSpaces(whole.replace(/<(div|li)>(?:<\/?(?!div|li|br)[^<>]*>)*<\/\1>/g, '<$1><br></$1>')),
    losesStyle: !inserted && open.length > 1 && !tokens[start - 1]?.character && !tokens[end]?.character,
  };
}
