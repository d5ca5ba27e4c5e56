import type { Check } from '../../apps/definition/check.ts';
import type { DoctorReport } from '../../apps/doctor/report.ts';
import { BORROWED_CALENDAR, borrowsCalendar, selfTest, throwawayName } from '../../apps/doctor/self-test/run.ts';
import { AppError, quote } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { abortOnSignals, confirm, hasTerminal, sayOnStderr } from '../output/terminal.ts';

export async function runSelfTest(
  settings: Settings,
  isAgreed: boolean,
  onCheck: (check: Check) => void,
): Promise<DoctorReport> {
  const name = throwawayName();
  const events = borrowsCalendar(settings)
    ? `It tries events only in an empty calendar named ${quote(BORROWED_CALENDAR)}, if you made one. `
    : '';
  const plan = `The self-test makes two lists${events ? '' : ' and two calendars'} whose names start with ${quote(name)}, writes in them, and removes them. ${events}It touches nothing else.`;
  if (isAgreed) sayOnStderr(plan);
  else if (!hasTerminal()) throw new AppError('invalid_input', `${plan} Add --yes to run it without a terminal.`);
  else if (!(await confirm(plan))) throw new AppError('not_confirmed', 'Nothing was written.');
  return selfTest(settings, { name, signal: abortOnSignals(), onCheck });
}
