/** Which notes hold nothing but what we wrote. Without the database, only those are known to survive a rewrite. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../core/digest.ts';
import { recordOrWarn } from '../../core/gate/apply/apply.ts';
import type { Context } from '../../core/tools/definition.ts';

interface Version {
  id: string;
  text: string;
  modifiedAt: number;
}

function pathOf({ settings }: Context, id: string): string {
  return join(settings.home, 'own-notes', digest(id));
}

/** Identifies a version without its content, since macOS does not protect the data folder. */
function stampOf({ modifiedAt, text }: Version): string {
  return `${modifiedAt} ${text.length}`;
}

export function isOwnNote(context: Context, note: Version): boolean {
  const path = pathOf(context, note.id);
  return existsSync(path) && readFileSync(path, 'utf8') === stampOf(note);
}

/** Notes gives back neither a link's address nor, for certain, a list's depth, so HTML with those is not remembered. */
export function rememberWritten(context: Context, note: Version, html: string): void {
  const path = pathOf(context, note.id);
  recordOrWarn(context.warn, () => {
    if (/<a |<\/li><[uo]l>/.test(html)) return rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, stampOf(note), { mode: 0o600 });
  });
}
