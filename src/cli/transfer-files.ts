import { isUtf8 } from 'node:buffer';
import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { IMPORT_BYTES } from '../apps/transfer/inputs.ts';
import { AppError, quote, systemCode } from '../core/errors.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { render } from './render.ts';
import { asJson, perform } from './run-action.ts';
import { complain, say } from './terminal.ts';

const ROWS_SHOWN = 20;

function fileError(path: string, verb: string, error: unknown): unknown {
  const code = systemCode(error);
  return code ? new AppError('invalid_input', `${quote(path)} cannot be ${verb} (${code}). Check the path.`) : error;
}

async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      length += chunk.length;
      if (length > IMPORT_BYTES)
        throw new AppError('limit_exceeded', `${quote(path)} is over the limit of 20 MiB. Import it in parts.`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(path, 'read', error);
  }
  // Some programs fold a line in the middle of a character.
  const bytes = Buffer.from(
    Buffer.concat(chunks)
      .toString('latin1')
      .replace(/(?<![\r\n])[\r\n]+[ \t](?=[\x80-\xbf])/g, ''),
    'latin1',
  );
  if (length > 0 && isUtf8(bytes)) return bytes.toString();
  throw new AppError(
    'invalid_input',
    `${quote(path)} is ${length > 0 ? 'not in UTF-8. Save it as UTF-8, and try again' : 'empty'}.`,
  );
}

type Arguments = Record<string, unknown>;

export async function importFile(
  settings: Settings,
  tool: Tool,
  path: string,
  own: Arguments,
  json: boolean,
): Promise<void> {
  const reply = await perform(settings, tool, { action: 'import', ics: await readText(path), ...own });
  const { total, records, warnings = [] } = reply.envelope;
  if (json) {
    say(asJson(reply.envelope));
  } else {
    const envelope = { ...reply.envelope, records: records.slice(0, ROWS_SHOWN) };
    say(total === 0 ? 'There is nothing new to import.' : render(tool, { ...reply, envelope }, false));
    if (total > ROWS_SHOWN) say(`${total} in all, of which ${ROWS_SHOWN} are shown.`);
    for (const warning of warnings) complain(`Warning: ${warning}`);
  }
  if (reply.failure) throw reply.failure;
}

export async function exportFile(
  settings: Settings,
  tool: Tool,
  { output, force, ...own }: Arguments,
  json: boolean,
): Promise<void> {
  const path = typeof output === 'string' && output !== '-' ? output : undefined;
  if (path && !force && existsSync(path))
    throw new AppError('conflict', `${quote(path)} exists. Add --force to replace it.`);
  const { envelope } = await perform(settings, tool, { action: 'export', ...own });
  const text = String(envelope.records[0]?.ics);
  try {
    if (path) writeFileSync(path, text, { mode: 0o600, flag: force ? 'w' : 'wx' });
  } catch (error) {
    throw fileError(path ?? '', 'written', error);
  }
  if (json) return say(asJson(path ? { ...envelope, records: [{ path }] } : envelope));
  if (path) say(`Wrote ${envelope.total} ${envelope.total === 1 ? tool.noun.slice(0, -1) : tool.noun} to ${path}.`);
  else if (process.stdout.isTTY) say(text);
  else process.stdout.write(text);
  for (const warning of envelope.warnings ?? []) complain(`Warning: ${warning}`);
}
