import { hasCode } from '../../core/errors.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { shortcutStatus } from '../../macos/generated-shortcuts/proof.ts';
import { type Check, pane, readableChecks } from '../definition/check.ts';
import { ABILITY_LABELS, NOTES_SHORTCUT, SETUP_NOTES } from './shortcut/workflow.ts';
import { storedNotes } from './store/source.ts';

/** Gives no check if the shortcut was never set up. */
async function checkShortcut({ settings }: Context): Promise<Check[]> {
  const name = 'notes shortcut';
  const { abilities, lapse } = await shortcutStatus(NOTES_SHORTCUT, settings);
  if (lapse) return [{ name, status: 'warning', message: `The shortcut is off, as ${lapse}. Run ${SETUP_NOTES}.` }];
  if (!abilities) return [];
  const states = NOTES_SHORTCUT.abilities.map((each) => `${ABILITY_LABELS[each]}: ${abilities[each] ? 'on' : 'off'}.`);
  return [{ name, status: 'ok', message: states.join(' ') }];
}

async function checkReading(context: Context): Promise<Check[]> {
  try {
    return readableChecks(context.settings, 'notes', (await storedNotes(context)).unmatched);
  } catch (error) {
    const { allowlist } = policyOf(context.policy, 'notes');
    if (!(allowlist && hasCode(error, 'disk_access_denied'))) throw error;
    const message = `The folders will be read by scripting, which is slower. ${error.message}`;
    return [{ name: 'notes', status: 'warning', message, link: pane('AllFiles') }];
  }
}

export async function checkNotes(context: Context): Promise<Check[]> {
  return [...(await checkReading(context)), ...(await checkShortcut(context))];
}
