/** CSS colours, and whether one can be seen on another. */
import { colord, extend, type RgbaColor } from 'colord';
import hwb from 'colord/plugins/hwb';
import lab from 'colord/plugins/lab';
import lch from 'colord/plugins/lch';
import names from 'colord/plugins/names';
import oklab from 'colord/plugins/oklab';
import oklch from 'colord/plugins/oklch';

extend([names, hwb, lab, lch, oklab, oklch]);

/** A value that cannot be worked out, such as `var(--a)`, stays text and is only compared with itself. */
export type Colour = RgbaColor | string;

export const BLACK: RgbaColor = { r: 0, g: 0, b: 0, a: 1 };
export const WHITE: RgbaColor = { r: 255, g: 255, b: 255, a: 1 };
export const CURRENT_COLOUR = 'currentcolor';

/** In a shorthand such as `no-repeat rgb(1, 2, 3)`, each function or word. */
const TOKEN = /[\w-]+\([^)]*\)*|[^\s(]+/g;
const MAX_REMEMBERED = 1_000;
const remembered = new Map<string, Colour | undefined>();

function parseToken(token: string): Colour | undefined {
  if (/^(window|canvas|field)(text)?$/.test(token)) return token.endsWith('text') ? BLACK : WHITE;
  const [, name, inside = ''] = /^(light-dark|color-mix|color)\((.*)\)$/.exec(token) ?? [];
  if (name === 'light-dark') return colourIn(inside.replace(/^([^(,]+),.*/, '$1'));
  if (name === 'color-mix') return evenColourOf(token) ?? token;
  // Every space of red, green and blue is near enough to sRGB for telling two colours apart.
  if (name === 'color') {
    const channels = inside
      .replace(/^\S+ /, '')
      .replace(/(?<!\/\s*)(?<![\d.])[\d.]+(?![\d.%])/g, (part) => `${Number(part) * 100}%`);
    return parseToken(`rgb(${channels})`);
  }
  // HTML attributes may leave out the `#`.
  const parsed = colord(token.replace(/^(?=[\da-f]{6}$)/, '#'));
  if (parsed.isValid()) return parsed.toRgb();
  return token === CURRENT_COLOUR || token.includes('(') ? token : undefined;
}

/** The colour in a lower-case value. Returns undefined if it names none, since a browser then ignores it. */
export function colourIn(value: string | undefined): Colour | undefined {
  if (!value) return undefined;
  if (!remembered.has(value)) {
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    remembered.set(value, value.match(TOKEN)?.map(parseToken).find(Boolean));
  }
  return remembered.get(value);
}

/** The colour of a gradient or a mix, if all the colours in it look alike. */
export function evenColourOf(value: string): Colour | undefined {
  const tokens = value.slice(value.indexOf('(') + 1).match(/[\w-]+\([^()]*\)|[#\w]+/g) ?? [];
  const [first, ...others] = tokens.flatMap((token) => colourIn(token) ?? []);
  return typeof first === 'object' && first.a === 1 && others.every((each) => blendsIn(each, first))
    ? first
    : undefined;
}

/** What is seen where `colour` lies over `behind`. */
export function over(colour: Colour, behind: Colour | undefined): Colour | undefined {
  if (typeof colour === 'string' || colour.a === 1) return colour;
  if (typeof behind !== 'object') return colour.a === 0 ? behind : undefined;
  const mixed = (channel: 'r' | 'g' | 'b'): number => colour[channel] * colour.a + behind[channel] * (1 - colour.a);
  return { r: mixed('r'), g: mixed('g'), b: mixed('b'), a: 1 };
}

/** True of the same colour, and of one that differs in hue only slightly and hardly in brightness, as beige on white. */
export function blendsIn(colour: Colour, background: Colour | undefined): boolean {
  if (typeof colour === 'object' && colour.a < 0.1) return true;
  const seen = over(colour, background);
  if (typeof seen !== 'object' || typeof background !== 'object') return colour === background;
  const [red, green, blue] = [seen.r - background.r, seen.g - background.g, seen.b - background.b];
  const brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
  return Math.abs(brightness) < 16 && Math.max(Math.abs(red), Math.abs(green), Math.abs(blue)) < 48;
}
