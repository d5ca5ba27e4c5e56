/** Working out CSS values: lengths, sums and variables. */
import type { Style } from './styles.ts';

const PIXELS: Record<string, number> = { pt: 4 / 3, rem: 16, vw: 8, vh: 8, in: 96, cm: 38, mm: 4 };
const LENGTH = /^([+-]?[\d.]+(?:e[+-]?\d+)?)(%|[a-z]*)/;
/** A function with no other inside it, or a bracket. */
const INNERMOST_SUM = /(calc|min|max|clamp)?\(([^()]*)\)/;
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g;
const DEEPEST = 10;
const LONGEST_VALUE = 500;

/** `em` is the font's size, and `whole` is what 100% stands for. */
export function pixels(value: string | undefined, em = 16, whole = em): number | undefined {
  if (!value) return undefined;
  const length = (text: string): number => {
    const [, number, unit = ''] = LENGTH.exec(text.trim()) ?? [];
    return Number(number) * (unit === 'em' ? em : unit === '%' ? whole / 100 : (PIXELS[unit] ?? 1));
  };
  const product = (text: string): number =>
    text
      .split(/(?=[*/])/)
      .reduce((all, part) => (part[0] === '/' ? all / length(part.slice(1)) : all * length(part.replace('*', ''))), 1);
  const sum = (text: string): number =>
    text
      .replace(/\s-\s/g, ' + -1*')
      .split(/\s\+\s/)
      .reduce((all, part) => all + product(part), 0);
  let rest = value;
  for (let depth = 0; depth < DEEPEST && rest.includes('('); depth++) {
    rest = rest.replace(INNERMOST_SUM, (_all, name, inside: string) => {
      const sorted = inside
        .split(',')
        .map(sum)
        .sort((a, b) => a - b);
      return String(sorted.at({ max: -1, clamp: 1 }[String(name)] ?? 0));
    });
  }
  const result = length(rest);
  return Number.isNaN(result) ? undefined : result;
}

/** Replaces each `var()` in `style`, and returns the variables that the element's children inherit. */
export function resolveVariables(style: Style, inherited: Style): Style {
  const own = [...style].filter(([name]) => name.startsWith('--'));
  const variables = own.length > 0 ? new Map([...inherited, ...own]) : inherited;
  for (const [name, given] of style) {
    let value = given;
    for (let depth = 0; depth < DEEPEST && value.length <= LONGEST_VALUE && value.includes('var('); depth++)
      value = value.replace(VARIABLE, (all, variable, fallback) => variables.get(variable) ?? fallback?.trim() ?? all);
    if (value !== given) style.set(name, value.slice(0, LONGEST_VALUE));
  }
  return variables;
}
