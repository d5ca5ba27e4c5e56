/** Which CSS declarations reach each element, on a desktop screen. */
import { compile } from 'css-select';
import { type DomHandler, DomUtils } from 'htmlparser2';
import { colourIn } from './colours.ts';

export type HtmlNode = DomHandler['root']['children'][number];
export type HtmlElement = Extract<HtmlNode, { attribs: object }>;
export type Style = Map<string, string>;

interface Declaration {
  name: string;
  value: string;
  isImportant: boolean;
}

interface Rule {
  selector: string;
  declarations: Declaration[];
}

/** The limit on rules times elements. A large newsletter needs a tenth of it. */
const MAX_TESTS = 3_000_000;
const LONGEST_SHEETS = 300_000;
const MILLISECONDS = 2_000;
const SCREEN_WIDTH = 800;
const AFFECTS_SIGHT =
  /^(--.+|display|(content-)?visibility|opacity|filter|(-webkit-text-fill-)?color|font|font-size|background(-color|-image)?|(max-)?(height|width|block-size|inline-size)|overflow(-[xy])?|position|inset|left|right|top|bottom|margin(-left|-top)?|text-indent|clip|clip-path|transform|translate|scale|zoom|white-space|text-decoration(-line)?|vertical-align)$/;
/** Mail takes these under their old names too. */
const OLD_PREFIX = /^-webkit-(?=opacity|filter|transform|clip-path)/;
const DISPLAY =
  /^(none|contents|block|flex|grid|inline|flow|table|list-item|ruby|-webkit-|initial|inherit|unset|revert|var\()/;
const SVG_ELEMENT = /^(svg|g|text|tspan)$/;

function withoutComments(css: string): string {
  return css.replace(/\/\*[\s\S]*?(\*\/|$)/g, '').replace(/<!--|-->/g, '');
}

function unescaped(css: string): string {
  return css.replace(
    /\\(?:([0-9a-f]{1,6})\s?|(.))/gi,
    (_all, hex, plain) => plain ?? String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

/** A browser skips a value that it does not know, so the one before it holds. */
function isUnderstood(name: string, value: string): boolean {
  if (name === 'display') return DISPLAY.test(value);
  return !/(?<!^--.*)color$/.test(name) || Boolean(colourIn(value)) || /inherit|initial|unset|revert/.test(value);
}

/** SVG takes styles as attributes too. */
function svgDeclarations({ name, attribs }: HtmlElement): Declaration[] {
  if (!SVG_ELEMENT.test(name)) return [];
  const { fill, display, visibility, opacity, 'font-size': size } = attribs;
  const given = Object.entries({ color: fill, display, visibility, opacity, 'font-size': size });
  return given.flatMap(([property, value]) => (value ? declarationsIn(`${property}:${value}`) : []));
}

function declarationsIn(css: string): Declaration[] {
  return css.split(';').flatMap((part) => {
    const [given = '', ...rest] = unescaped(part).toLowerCase().split(':');
    const name = given.trim().replace(OLD_PREFIX, '');
    if (!AFFECTS_SIGHT.test(name)) return [];
    const [value = '', priority] = rest
      .join(':')
      .slice(0, 500)
      .split('!')
      .map((each) => each.trim());
    return isUnderstood(name, value) ? { name, value, isImportant: priority !== undefined } : [];
  });
}

function holdsOnScreen(atRule: string): boolean {
  if (/^@(supports|layer)/i.test(atRule)) return true;
  if (!/^@media/i.test(atRule)) return false;
  return atRule.split(',').some((query) => {
    const fits = [...query.matchAll(/(min|max)-(?:device-)?width\s*:\s*(\d+)px/gi)].every(
      ([, bound, width]) => (bound?.toLowerCase() === 'min') === Number(width) <= SCREEN_WIDTH,
    );
    return (fits && !/print|speech|dark/i.test(query)) !== /\bnot\b/i.test(query);
  });
}

function rulesIn(sheet: string): Rule[] {
  const rules: Rule[] = [];
  const open: { prelude: string; applies: boolean }[] = [];
  function add(css: string): void {
    const block = open.at(-1);
    const declarations = block?.applies ? declarationsIn(css) : [];
    if (block && declarations.length > 0)
      for (const selector of block.prelude.split(/,(?![^(]{0,200}\))/)) rules.push({ selector, declarations });
  }
  const pieces = withoutComments(sheet).split(/([{}])/);
  for (let index = 0; index < pieces.length; index += 2) {
    const text = pieces[index] ?? '';
    if (pieces[index + 1] === '{') {
      const preludeAt = text.lastIndexOf(';') + 1;
      const prelude = text.slice(preludeAt).trim();
      // A rule may have declarations of its own before a rule that is nested in it.
      add(text.slice(0, preludeAt));
      open.push({
        prelude,
        applies: open.at(-1)?.applies !== false && (!prelude.startsWith('@') || holdsOnScreen(prelude)),
      });
      continue;
    }
    add(text);
    open.pop();
  }
  return rules;
}

function specificity({ selector }: Rule): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.[:]/g) * 100 + count(/(^|[\s>+~])[a-z]/gi);
}

/** `tick` is called at every step through the page, since one selector alone can take exponential time. */
function matcher(selector: string, tick: () => void): (element: HtmlElement) => boolean {
  const isTag = (node: HtmlNode): node is HtmlElement => {
    tick();
    return 'attribs' in node;
  };
  try {
    return compile<HtmlNode, HtmlElement>(selector, { adapter: { ...DomUtils, isTag } });
  } catch {
    // A browser skips a rule that it cannot read, too.
    return () => false;
  }
}

/** Throws if there are too many rules to apply, since any one of them might hide text. */
export function stylesOf(elements: HtmlElement[]): (element: HtmlElement) => Style {
  const sheets = elements.filter(
    ({ name, attribs }) => name === 'style' && holdsOnScreen(`@media ${attribs.media ?? ''}`),
  );
  const texts = sheets.map((sheet) => DomUtils.textContent(sheet));
  if (texts.join('').length > LONGEST_SHEETS) throw new RangeError('Too complex');
  const found = texts.flatMap(rulesIn);
  if (found.length * Math.max(elements.length, 500) > MAX_TESTS) throw new RangeError('Too complex');
  const deadline = Date.now() + MILLISECONDS;
  let steps = 0;
  const tick = (): void => {
    if (++steps % 16 === 0 && Date.now() > deadline) throw new RangeError('Too complex');
  };
  const rules = found
    .sort((a, b) => specificity(a) - specificity(b))
    .map(({ selector, declarations }) => ({ matches: matcher(selector, tick), declarations }));
  return (element) => {
    const matching = rules.filter(({ matches }) => {
      tick();
      return matches(element);
    });
    const { style } = element.attribs;
    const all = [
      ...svgDeclarations(element),
      ...matching.flatMap(({ declarations }) => declarations),
      ...(style ? declarationsIn(withoutComments(style)) : []),
    ];
    return new Map([...all, ...all.filter(({ isImportant }) => isImportant)].map(({ name, value }) => [name, value]));
  };
}
