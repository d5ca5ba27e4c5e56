import { isUtf8 } from 'node:buffer';
import { createReadStream, writeFileSync } from 'node:fs';
import { IMPORT_BYTES } from '../../apps/transfer/inputs.ts';
import { AppError, quote, systemCode } from '../../core/errors.ts';
import { counted } from '../../core/plural.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { performByReference } from '../actions/run.ts';
import { render } from '../output/render.ts';
import { asJson, say } from '../output/terminal.ts';
import { warn } from '../output/wording.ts';
import { perform } from '../perform.ts';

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

export function writeOutput(path: string, content: string | Buffer, force: boolean): void {
  try {
    writeFileSync(path, content, { mode: 0o600, flag: force ? 'w' : 'wx' });
  } catch (error) {
    if (systemCode(error) === 'EEXIST')
      throw new AppError('conflict', `${quote(path)} exists. Add --force to replace it.`);
    throw fileError(path, 'written', error);
  }
}

export async function importFile(
  settings: Settings,
  tool: Tool,
  path: string | undefined,
  own: Arguments,
  json: boolean,
): Promise<void> {
  if (path === undefined && !own.messageId)
    throw new AppError('invalid_input', 'Give the .ics file to import, or - for standard input.');
  const ics = path === undefined ? undefined : await readText(path);
  const reply = await perform(settings, tool, { action: 'import', ics, ...own });
  const { total, records, warnings = [] } = reply.envelope;
  if (json) {
    say(asJson(reply.envelope));
  } else {
    const envelope = { ...reply.envelope, records: records.slice(0, ROWS_SHOWN) };
    say(
      total === 0
        ? 'There is nothing new to import.'
        : render(tool, { ...reply, envelope }, { inFull: false, isFirstPage: true }),
    );
    if (total > ROWS_SHOWN) say(`${total} in all, of which ${ROWS_SHOWN} are shown.`);
    for (const warning of warnings) warn(warning);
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
  const { envelope } = await performByReference(settings, tool, { action: 'export', ...own });
  const text = String(envelope.records[0]?.ics);
  if (path) writeOutput(path, text, Boolean(force));
  if (json) return say(asJson(path ? { ...envelope, records: [{ path }] } : envelope));
  if (path) say(`Wrote ${counted(envelope.total, tool.noun.slice(0, -1))} to ${path}.`);
  else if (process.stdout.isTTY) say(text);
  else process.stdout.write(text);
  envelope.warnings?.forEach(warn);
}
