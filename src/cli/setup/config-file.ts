/** A client's configuration, in JSONC or TOML. An edit changes our entry and leaves every other byte's meaning alone. */

import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml, patch as patchToml } from '@decimalturn/toml-patch';
import { applyEdits, type JSONPath, modify, type ParseError, parse as parseJsonc } from 'jsonc-parser/lib/esm/main.js';
import { isObject } from '../../core/json.ts';
import type { Client } from './clients.ts';
import { type FileEdit, fileRefusal, readUserFile } from './files.ts';

export type ConfigTable = Record<string, unknown>;

interface Format {
  name: string;
  /**
   * Gives only the number of a bad line: a parser's own message would quote the file, which holds other servers' keys.
   */
  parse(text: string): { value: unknown } | { badLine: number };
  /** `before` is what `text` means, and `after` differs from it only at `path`. */
  edit(text: string, path: [string, string], before: ConfigTable, after: ConfigTable): string;
}

function childOf(parent: ConfigTable | unknown[], key: string | number): unknown {
  return Array.isArray(parent) ? parent[Number(key)] : parent[key];
}

/** Touches only the values that differ, so that comments beside the others stay. */
function editJson(text: string, path: JSONPath, before: unknown, after: unknown): string {
  if (isDeepStrictEqual(before, after)) return text;
  const isSameShape =
    (isObject(before) && isObject(after)) ||
    (Array.isArray(before) && Array.isArray(after) && before.length <= after.length);
  if (isSameShape) {
    const keys = Array.isArray(after) ? [...after.keys()] : Object.keys({ ...before, ...after });
    return keys.reduce<string>(
      (edited, key) => editJson(edited, [...path, key], childOf(before, key), childOf(after, key)),
      text,
    );
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  // A key added last would take over the comment at the end of the line before it.
  return applyEdits(text, modify(text, path, after, { formattingOptions, getInsertionIndex: () => 0 }));
}

const json: Format = {
  name: 'JSON',
  parse(text) {
    const errors: ParseError[] = [];
    const value = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    return errors[0] ? { badLine: text.slice(0, errors[0].offset).split('\n').length } : { value };
  },
  edit(text, _path, before, after) {
    const whole = parseJsonc(text) === undefined ? `${text.trim() && `${text.trimEnd()}\n`}{}\n` : text;
    return editJson(whole, [], before, after);
  },
};

const toml: Format = {
  name: 'TOML',
  parse(text) {
    try {
      return { value: parseToml(text) };
    } catch (error) {
      return { badLine: error instanceof Error && 'line' in error ? Number(error.line) : 1 };
    }
  },
  edit(text, path, _before, after) {
    // A table at the end reads best. It is invalid if the entry exists, or if the servers are written inline.
    const end = text.includes('\r\n') ? '\r\n' : '\n';
    const withTable = `${text}${text && end.repeat(text.endsWith('\n') ? 1 : 2)}[${path.join('.')}]${end}`;
    return patchToml('value' in toml.parse(withTable) ? withTable : text, after, { bracketSpacing: false });
  },
};

const FORMATS = { json, toml };

/** The value as plain JSON, for comparing. Parsers differ in the prototypes that they give. */
function meaning(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? `${each}n` : each)));
}

/** What text editors and web pages put in a file, and the eye does not see. */
const USUAL_SLIPS: [RegExp, string][] = [
  [/[“”‘’]/, 'Replace its curly quotes with straight ones'],
  [/\u00a0/, 'Replace its no-break spaces with plain ones'],
  [/^\s*```/, 'Remove the lines of backticks'],
  [/^\{\\rtf/, 'Save it as plain text'],
  [/\r./, 'Save it with Unix line endings'],
];

export class ConfigFile {
  readonly path: string;
  readonly content: ConfigTable;
  readonly servers: ConfigTable;
  readonly client: Client;
  readonly #text?: string;

  /** Without a path, the configuration is an empty one that is only ever shown. */
  constructor(client: Client, path = '') {
    this.path = path;
    this.client = client;
    this.#text = path ? readUserFile(path) : undefined;
    const { name, parse } = FORMATS[client.format];
    const parsed = parse(this.#body);
    if ('badLine' in parsed) {
      const line = this.#body.split('\n')[parsed.badLine - 1] ?? '';
      const remedy = USUAL_SLIPS.find(([slip]) => slip.test(line))?.[1] ?? 'Fix it';
      throw fileRefusal(path, `is not valid ${name} (line ${parsed.badLine}). ${remedy}, and try again.`);
    }
    const { value: content = {} } = parsed;
    const servers = isObject(content) && (content[client.servers] ?? {});
    if (!isObject(content) || !isObject(servers))
      throw fileRefusal(path, `should be an object, in which "${client.servers}" holds the servers by name.`);
    this.content = content;
    this.servers = servers;
  }

  get #body(): string {
    return this.#text?.replace(/^\uFEFF/, '') ?? '';
  }

  withEntry(name: string, entry: ConfigTable): FileEdit {
    const { format, servers } = this.client;
    const [path, before] = [this.path, this.#text];
    const wanted = { ...this.content, [servers]: { ...this.servers, [name]: entry } };
    if (isDeepStrictEqual(meaning(wanted), meaning(this.content))) return { path, before, after: before ?? '' };
    const body = FORMATS[format].edit(this.#body, [servers, name], this.content, wanted);
    const readBack = FORMATS[format].parse(body);
    if (!('value' in readBack) || !isDeepStrictEqual(meaning(readBack.value), meaning(wanted)))
      throw fileRefusal(path, 'cannot be edited safely. Look for a key that it holds twice.');
    return { path, before, after: before?.startsWith('\uFEFF') ? `\uFEFF${body}` : body };
  }
}
