/** Whether an element's text can be seen, and how, from its style and what it inherits. */
import type { HtmlElement, Style } from './styles.ts';

/** Red, green, blue and opacity; or a name that is only ever compared with itself. */
type Colour = number[] | string;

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

const NAMED: Record<string, Colour> = { white: [255, 255, 255, 1], black: [0, 0, 0, 1], transparent: [0, 0, 0, 0] };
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
  colour: [0, 0, 0, 1],
  background: [255, 255, 255, 1],
  isStruck: false,
};

function pixels(value: string | undefined, fontSize = 16): number | undefined {
  const [, number, unit = ''] = /^([+-]?[\d.]+)(%|[a-z]*)/.exec(value ?? '') ?? [];
  if (!number) return undefined;
  return Number(number) * (unit === 'em' ? fontSize : unit === '%' ? fontSize / 100 : (PIXELS[unit] ?? 1));
}

function colourIn(value: string | undefined): Colour | undefined {
  if (!value || /^(inherit|initial|unset|currentcolor|none)$/.test(value)) return undefined;
  const hex = /(?:#|^(?=[\da-f]{6}$))([\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})\b/.exec(value)?.[1];
  if (hex) {
    const pairs = (hex.length > 4 ? hex : hex.replace(/./g, '$&$&')).padEnd(8, 'f').match(/../g) ?? [];
    return pairs.map((pair, index) => Number.parseInt(pair, 16) / (index === 3 ? 255 : 1));
  }
  const [, model, inside] = /(rgb|hsl)a?\(([^)]*)/.exec(value) ?? [];
  const parts = inside
    ?.match(/[\d.]+%?/g)
    ?.map((part, index) => Number.parseFloat(part) * (part.endsWith('%') ? (index === 3 ? 0.01 : 2.55) : 1));
  if (!parts) return Object.hasOwn(NAMED, value) ? NAMED[value] : value;
  const [first = 0, second = 0, third = 0, opacity = 1] = parts;
  if (model === 'rgb') return [first, second, third, opacity];
  // Of HSL colours, only greys and those that are nearly white or transparent need converting.
  return second === 0 || third > 250 || opacity === 0 ? [third, third, third, opacity] : value;
}

function opacityOf(colour: Colour): number {
  return typeof colour === 'string' ? 1 : (colour[3] ?? 1);
}

function blendsIn(colour: Colour, background: Colour | undefined): boolean {
  if (opacityOf(colour) < 0.1) return true;
  if (typeof colour === 'string' || typeof background !== 'object') return colour === background;
  return [0, 1, 2].every((channel) => Math.abs((colour[channel] ?? 0) - (background[channel] ?? 0)) < 16);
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

function backgroundOf({ attribs }: HtmlElement, style: Style, inherited: Colour | undefined): Colour | undefined {
  const shorthand = style.get('background');
  if (attribs.background || /url\(|gradient/.test(`${shorthand} ${style.get('background-image')}`)) return undefined;
  const own = colourIn(style.get('background-color') ?? shorthand ?? attribs.bgcolor?.toLowerCase());
  return own && opacityOf(own) > 0 ? own : inherited;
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
  const colour = colourIn(style.get('color') ?? (written || '').toLowerCase()) ?? inherited.colour;
  const background = backgroundOf(element, style, inherited.background);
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
