import type { Policy } from '../../../core/settings/policy.ts';
import { showsDialogs } from '../../../macos/dialog/availability.ts';
import { askInDialog, type DialogAnswer } from '../../../macos/dialog/dialog.ts';
import type { Check } from '../../definition/check.ts';

const QUESTION =
  'This is the self-test, and nothing depends on your answer.\n\nA client that shows no forms asks for your consent in a dialog like this one. Press Allow, to check that your answer arrives.';

const OUTCOMES: Record<DialogAnswer, Omit<Check, 'name'>> = {
  allowed: { status: 'ok', message: '' },
  refused: { status: 'failed', message: 'The answer arrived as a refusal. If you pressed Allow, report this.' },
  unanswered: { status: 'warning', message: 'Nobody answered it. If you saw no dialog, report this.' },
  failed: {
    status: 'warning',
    message:
      'It could not be shown, as happens over SSH. Without it, a client that shows no forms cannot ask for consent.',
  },
};

/** Gives nothing where no dialog would ever be shown. */
export async function checkDialog(policy: Policy, signal: AbortSignal): Promise<Check | undefined> {
  if (!showsDialogs(policy)) return undefined;
  return { name: 'consent dialog', ...OUTCOMES[await askInDialog(QUESTION, signal)] };
}
