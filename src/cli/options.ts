/** From a tool's argument schemas to command-line options, and back to arguments. */
import { Option } from 'commander';
import type { ArgumentSchema } from '../core/tools/catalog.ts';

export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The option may be repeated. Commas separate values too, except in lists of free text. */
function collector(name: string): (value: string, previous?: unknown[]) => unknown[] {
  return (value, previous = []) => {
    if (/^\s*[[{]/.test(value)) {
      try {
        return [...previous, JSON.parse(value)].flat();
      } catch {
        // Text that only starts like JSON.
      }
    }
    return [...previous, ...(name === 'subtasks' ? [value] : value.split(',').map((each) => each.trim()))];
  };
}

function placeholderOf({ type, items }: ArgumentSchema): string {
  if (type === 'boolean') return '[true|false]';
  if (type === 'object' || items?.type === 'object') return '<json>';
  if (type === 'array') return '<list>';
  return type === 'string' ? '<text>' : '<number>';
}

/** Values stay text: the gate reads numbers, switches and JSON from text for every caller. */
export function optionFor(name: string, schema: ArgumentSchema, isRequired: boolean): Option {
  const choices = (schema.enum ?? schema.items?.enum)?.join(', ');
  const keys = schema.type === 'object' && `{${Object.keys(schema.properties ?? {}).join(', ')}}`;
  const help = [isRequired && '(required)', schema.description, choices && `[${choices}]`, keys]
    .filter(Boolean)
    .join(' ');
  const option = new Option(`--${kebab(name)} ${placeholderOf(schema)}`, help);
  return schema.type === 'array' ? option.argParser(collector(name)) : option;
}
