import type { DoctorReport } from '../apps/doctor/report.ts';
import { selfTest, throwawayName } from '../apps/doctor/self-test/run.ts';
import type { Check } from '../apps/shared/checks/check.ts';
import { AppError, quote } from '../core/errors.ts';
import type { Settings } from '../core/settings/settings.ts';
import { complain, confirm, hasTerminal } from './terminal.ts';

/** The usual handlers end the process too soon for the throwaway list and calendar to be removed. */
function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.removeAllListeners(signal).on(signal, () => {
      complain('Stopping, once what the self-test made has been removed.');
      controller.abort();
    });
  }
  return controller.signal;
}

export async function runSelfTest(
  settings: Settings,
  isAgreed: boolean,
  onCheck: (check: Check) => void,
): Promise<DoctorReport> {
  const name = throwawayName();
  const plan = `The self-test makes a list and a calendar named ${quote(name)}, writes in them, and removes them. It touches nothing else.`;
  if (isAgreed) complain(plan);
  else if (!hasTerminal()) throw new AppError('invalid_input', `${plan} Add --yes to run it without a terminal.`);
  else if (!(await confirm(plan))) throw new AppError('not_confirmed', 'Nothing was written.');
  return selfTest(settings, { name, signal: abortOnSignals(), onCheck });
}
