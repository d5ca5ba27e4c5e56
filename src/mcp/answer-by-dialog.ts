/** A write from a client that shows no forms. Where it needs consent, the person at the Mac is asked. */
import { howToRunAtTerminal } from '../core/call-command.ts';
import { digest } from '../core/digest.ts';
import { AppError, hasCode } from '../core/errors.ts';
import type { CallOptions } from '../core/gate/call-state.ts';
import type { Question } from '../core/gate/consent/consent.ts';
import { runCall } from '../core/gate/gate.ts';
import type { Reply } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Arguments } from '../core/tools/arguments.ts';
import type { Tool } from '../core/tools/definition.ts';
import { DIALOG_SECONDS, fitsDialog } from '../macos/dialog/dialog.ts';
import { Dialogs } from './dialogs.ts';
import { notConfirmed } from './forms.ts';

const dialogs = new Dialogs();

/** `question` is what the gate gave for this call. A yes redeems its ticket, so the call is planned again as after a form. */
export async function answerByDialog(
  { message, ticket }: Question,
  settings: Settings,
  tool: Tool,
  args: Arguments,
  options: CallOptions & { signal: AbortSignal },
): Promise<Reply> {
  const otherWay = (): string => `The user can ${howToRunAtTerminal(settings, tool, args)}`;
  if (!fitsDialog(message)) {
    const parts = args.ids || args.items ? ' A call with fewer items may fit.' : '';
    throw new AppError(
      'consent_required',
      `This write needs the user's consent, and is too long to show whole in a dialog, so nothing was written.${parts} ${otherWay()}`,
    );
  }
  const answer = await dialogs.ask(digest([tool.name, args]), message, settings.home, options.signal);
  if (answer === 'refused') throw notConfirmed();
  if (answer === 'unanswered') {
    throw new AppError(
      'not_confirmed',
      `Nobody answered the dialog on the Mac within ${DIALOG_SECONDS} seconds, so nothing was written. Tell the user, and do not try again unless they ask.`,
    );
  }
  const unasked = { ...options, canAsk: false } as const;
  if (answer === 'allowed') return runCall(settings, tool, args, { ...unasked, ticket });
  // With nobody to ask, the gate refuses in its own words, which name the consent that is missing.
  return runCall(settings, tool, args, unasked).catch((error: unknown) => {
    if (!hasCode(error, 'consent_required')) throw error;
    throw new AppError(error.code, `${error.message} No dialog could be shown. ${otherWay()}`);
  });
}
