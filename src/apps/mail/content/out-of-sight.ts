/** The ways to hide an element together with everything in it. */
import { pixels } from './css-values.ts';
import type { HtmlElement, Style } from './styles.ts';

const NEVER_DRAWN =
  /^(title|template|noembed|noframes|iframe|object|datalist|select|desc|metadata|defs|audio|video|canvas|rp|progress|meter|mphantom)$/;
const SCREEN = 800;
/** Left of the page or above it, where nobody can scroll. */
const FAR_BEFORE = -500;
const FAR_AFTER = 5_000;
const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const NO_AREA = /^(inset\((50|100)%|(circle|ellipse)\(0(px|%)?[ )]|(rect|polygon)\(([01](px)?[ ,]*)+\))/;
const FLATTENED = /(scale[xy]?|matrix)\(0(\.0\d*)?[,)]|rotate[xy]\(-?(90|270)deg/;

function lengthOf(value: string | undefined): number {
  return pixels(value, 16, SCREEN) ?? Number.NaN;
}

/** A side from its own property, or from a shorthand of one to four values such as `margin: 0 0 0 -9999px`. */
function sideOf(side: (typeof SIDES)[number], own: string | undefined, shorthand = ''): number {
  const [top, right = top, bottom = top, left = right] = shorthand.trim().split(/\s+/);
  return lengthOf(own ?? { top, right, bottom, left }[side]);
}

/** How far the element is moved, by each means. A length that is not given is NaN. */
function shiftsOf(style: Style): number[] {
  const margins = (['top', 'left'] as const).map((side) =>
    sideOf(side, style.get(`margin-${side}`), style.get('margin')),
  );
  const translations = /translate\w*\(([^()]*)/.exec(style.get('transform') ?? '')?.[1] ?? style.get('translate');
  const isPlaced = /absolute|fixed|relative/.test(style.get('position') ?? '');
  const offsets = (isPlaced ? SIDES : []).map((side) => sideOf(side, style.get(side), style.get('inset')));
  const translated = (translations?.split(/[\s,]+/) ?? []).map(lengthOf);
  return [lengthOf(style.get('text-indent')), ...margins, ...offsets, ...translated];
}

function isClippedAway(style: Style): boolean {
  if (NO_AREA.test(style.get('clip') ?? '') || NO_AREA.test(style.get('clip-path') ?? '')) return true;
  const overflow = ['overflow', 'overflow-x', 'overflow-y'].map((name) => style.get(name)).join();
  if (!/hidden|clip|auto|scroll/.test(overflow)) return false;
  const sizes = ['height', 'width', 'block-size', 'inline-size'].flatMap((name) => [name, `max-${name}`]);
  return sizes.some((name) => lengthOf(style.get(name)) < 2) || lengthOf(style.get('text-indent')) >= SCREEN;
}

export function isOutOfSight({ name, attribs }: HtmlElement, style: Style): boolean {
  if (NEVER_DRAWN.test(name) || 'hidden' in attribs || 'popover' in attribs) return true;
  if (name === 'dialog' && !('open' in attribs)) return true;
  if (style.size === 0) return false;
  // A zoom of 0 means none.
  const scales = [pixels(style.get('scale'), 1), pixels(style.get('zoom'), 1) || 1];
  return (
    /^(none|table-column)/.test(style.get('display') ?? '') ||
    style.get('content-visibility') === 'hidden' ||
    scales.some((scale = 1) => Math.abs(scale) < 0.1) ||
    FLATTENED.test(style.get('transform') ?? '') ||
    isClippedAway(style) ||
    shiftsOf(style).some((shift) => shift < FAR_BEFORE || shift > FAR_AFTER)
  );
}
