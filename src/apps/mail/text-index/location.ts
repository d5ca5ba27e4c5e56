/** Where the full-text index is kept. It holds mail's text, so it lies only where macOS guards it as it guards mail. */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../../core/tools/definition.ts';

/** Full Disk Access guards all of `Mail`, and Mail's own folders in it are `V10` and the like. */
export function indexPath({ settings }: Context): string {
  return join(settings.library, 'Mail/apple-events-mcp/index.sqlite');
}

/** Version 0.2.0 kept an index in the data folder, where any program of the user's could learn words of mail from it. */
export function unguardedIndex({ settings }: Context): string | undefined {
  const folder = join(settings.home, 'mail-index');
  return existsSync(folder) ? folder : undefined;
}

export function removeUnguardedIndex(context: Context): void {
  const folder = unguardedIndex(context);
  try {
    if (folder) rmSync(folder, { recursive: true, force: true });
  } catch {
    context.warn(`An old mail index that macOS does not guard could not be deleted. The user should delete ${folder}.`);
  }
}
