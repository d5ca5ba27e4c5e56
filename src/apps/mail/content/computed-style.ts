/** Whether an element's text can be seen, and how, from its style and what it inherits. */
import { BLACK, blendsIn, type Colour, CURRENT_COLOUR, colourIn, over, WHITE } from './colours.ts';
import type { HtmlElement, Style } from './styles.ts';

export interface ComputedStyle {
  showsText: boolean;
  keepsLines: boolean;
  isVisible: boolean;
  fontSize: number;
  colour: Colour;
  /** Absent if the background is a picture. */
  background?: Colour;
  isStruck: boolean;
  /** Marks superscript or subscript. */
  script?: '^' | '_';
  /** The numbering of the enclosing list, if that is numbered. */
  list?: { next: number; step: number };
}

const NEVER_DRAWN =
  /^(title|template|noembed|noframes|iframe|object|datalist|select|desc|metadata|defs|audio|video|canvas)$/;
const PIXELS: Record<string, number> = { pt: 4 / 3, rem: 16, vw: 8, vh: 8, in: 96, cm: 38, mm: 4 };
/** The marks for superscript and subscript, by element name or by the value of `vertical-align`. */
const SCRIPTS = new Map<string, ComputedStyle['script']>([
  ['sup', '^'],
  ['super', '^'],
  ['sub', '_'],
]);
const SMALLEST_READABLE = 3;
const FAR_AWAY = -500;

export const DEFAULT_STYLE: ComputedStyle = {
  showsText: true,
  keepsLines: false,
  isVisible: true,
  fontSize: 16,
  colour: BLACK,
  background: WHITE,
  isStruck: false,
};

function pixels(value: string | undefined, fontSize = 16): number | undefined {
  const [, number, unit = ''] = /^([+-]?[\d.]+)(%|[a-z]*)/.exec(value ?? '') ?? [];
  if (!number) return undefined;
  return Number(number) * (unit === 'em' ? fontSize : unit === '%' ? fontSize / 100 : (PIXELS[unit] ?? 1));
}

/** Whether an element is hidden together with everything in it. */
function isRemoved({ name, attribs }: HtmlElement, style: Style): boolean {
  if (NEVER_DRAWN.test(name) || 'hidden' in attribs || (name === 'dialog' && !('open' in attribs))) return true;
  if (style.size === 0) return false;
  const under = (limit: number, ...names: string[]): boolean =>
    names.some((each) => (pixels(style.get(each), style.get(each)?.endsWith('%') ? 800 : 16) ?? limit) < limit);
  const clips = ['overflow', 'overflow-x', 'overflow-y'].some((each) => /hidden|clip/.test(style.get(each) ?? ''));
  const isPlaced = /absolute|fixed|relative/.test(style.get('position') ?? '');
  return (
    style.get('display') === 'none' ||
    (pixels(style.get('opacity'), 1) ?? 1) < 0.1 ||
    (clips && under(2, 'height', 'max-height', 'width', 'max-width')) ||
    under(FAR_AWAY, 'text-indent', 'margin-left', 'margin-top') ||
    (isPlaced && under(FAR_AWAY, 'left', 'top', 'right')) ||
    /^rect\(([01](px)?[ ,]*){4}\)/.test(style.get('clip') ?? '') ||
    /^(inset\((50|100)%|circle\(0)/.test(style.get('clip-path') ?? '') ||
    /scale[xy]?\(0(\.0\d*)?[,)]|translate[xy]?\(-\d{4}/.test(style.get('transform') ?? '')
  );
}

function backgroundOf({ attribs }: HtmlElement, style: Style, text: Colour, inherited?: Colour): Colour | undefined {
  const shorthand = style.get('background');
  if (attribs.background || /url\(|gradient/.test(`${shorthand} ${style.get('background-image')}`)) return undefined;
  const own = colourIn(style.get('background-color') ?? shorthand ?? attribs.bgcolor?.toLowerCase());
  return own ? over(own === CURRENT_COLOUR ? text : own, inherited) : inherited;
}

/** Returns undefined for an element that is not drawn. A child can reset size, colour and visibility. */
export function computeStyle(element: HtmlElement, style: Style, inherited: ComputedStyle): ComputedStyle | undefined {
  if (isRemoved(element, style)) return undefined;
  const { name, attribs } = element;
  const shorthandSize = /(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/]|$)/.exec(style.get('font') ?? '')?.[1];
  const size = style.get('font-size') ?? shorthandSize;
  const isKeyword = /small|medium|large|initial/.test(size ?? '') && !size?.endsWith('er');
  const fontSize = isKeyword ? 16 : (pixels(size, inherited.fontSize) ?? inherited.fontSize);
  const written =
    (name === 'font' && attribs.color) || (name === 'body' && attribs.text) || (name === 'a' && attribs.href && 'blue');
  const own = colourIn(style.get('-webkit-text-fill-color') ?? style.get('color') ?? (written || '').toLowerCase());
  const colour = own && own !== CURRENT_COLOUR ? own : inherited.colour;
  const background = backgroundOf(element, style, colour, inherited.background);
  const visibility = style.get('visibility') ?? '';
  const decoration = style.get('text-decoration-line') ?? style.get('text-decoration');
  const isVisible = visibility === 'visible' || (inherited.isVisible && !/hidden|collapse/.test(visibility));
  return {
    showsText: isVisible && fontSize >= SMALLEST_READABLE && !blendsIn(colour, background),
    keepsLines: style.get('white-space')?.startsWith('pre') ?? (name === 'pre' || inherited.keepsLines),
    isVisible,
    fontSize,
    colour,
    background,
    isStruck: inherited.isStruck || (decoration?.includes('line-through') ?? /^(s|del|strike)$/.test(name)),
    script: SCRIPTS.get(name) ?? SCRIPTS.get(style.get('vertical-align') ?? '') ?? inherited.script,
    list: inherited.list,
  };
}
