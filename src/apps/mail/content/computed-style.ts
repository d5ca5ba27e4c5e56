/** Whether an element's text can be seen, and how, from its style and what it inherits. */
import { BLACK, blendsIn, type Colour, CURRENT_COLOUR, colourIn, evenColourOf, over, WHITE } from './colours.ts';
import { pixels, resolveVariables } from './css-values.ts';
import { isOutOfSight } from './out-of-sight.ts';
import type { HtmlElement, Style } from './styles.ts';

export interface ComputedStyle {
  showsText: boolean;
  keepsLines: boolean;
  isVisible: boolean;
  fontSize: number;
  opacity: number;
  variables: Style;
  colour: Colour;
  /** Absent if the background is a picture. */
  background?: Colour;
  isStruck: boolean;
  /** Marks superscript or subscript. */
  script?: '^' | '_';
  /** The numbering of the enclosing list, if that is numbered. */
  list?: { next: number; step: number };
}

/** The marks for superscript and subscript, by element name or by the value of `vertical-align`. */
const SCRIPTS = new Map<string, ComputedStyle['script']>([
  ['sup', '^'],
  ['super', '^'],
  ['sub', '_'],
]);
const SMALLEST_READABLE = 3;
const FAINTEST_READABLE = 0.1;

export const DEFAULT_STYLE: ComputedStyle = {
  showsText: true,
  keepsLines: false,
  isVisible: true,
  fontSize: 16,
  opacity: 1,
  variables: new Map(),
  colour: BLACK,
  background: WHITE,
  isStruck: false,
};

/** An element fades together with everything in it, so the opacities around it multiply. */
function opacityOf(style: Style): number {
  const filtered = /opacity\(([^()]*)/.exec(style.get('filter') ?? '')?.[1];
  return [style.get('opacity'), filtered].reduce((all, value) => all * Math.min(pixels(value, 1) ?? 1, 1), 1);
}

function backgroundOf(
  { name, attribs }: HtmlElement,
  style: Style,
  text: Colour,
  inherited?: Colour,
): Colour | undefined {
  const shorthand = style.get('background');
  const image = `${shorthand} ${style.get('background-image')}`;
  if (attribs.background || image.includes('url(')) return undefined;
  if (image.includes('gradient')) return evenColourOf(image);
  const written = name === 'mark' ? 'yellow' : attribs.bgcolor?.toLowerCase();
  const own = colourIn(style.get('background-color') ?? shorthand ?? written);
  return own ? over(own === CURRENT_COLOUR ? text : own, inherited) : inherited;
}

/** Returns undefined for an element that is not drawn. A child can reset size, colour and visibility. */
export function computeStyle(element: HtmlElement, style: Style, inherited: ComputedStyle): ComputedStyle | undefined {
  const variables = resolveVariables(style, inherited.variables);
  const opacity = inherited.opacity * opacityOf(style);
  if (opacity < FAINTEST_READABLE || isOutOfSight(element, style)) return undefined;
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
    opacity,
    variables,
    colour,
    background,
    isStruck: inherited.isStruck || (decoration?.includes('line-through') ?? /^(s|del|strike)$/.test(name)),
    script: SCRIPTS.get(name) ?? SCRIPTS.get(style.get('vertical-align') ?? '') ?? inherited.script,
    list: inherited.list,
  };
}
