import { type Command, CommanderError } from 'commander';
import { policyLines } from '../apps/doctor/policy.ts';
import type { DoctorReport } from '../apps/doctor/report.ts';
import type { Check } from '../apps/shared/checks/check.ts';
import { optionsOf, type SettingsFor } from './options.ts';
import { say } from './terminal.ts';

const MARKS: Record<Check['status'], string> = { ok: 'ok', warning: 'WARN', failed: 'FAIL', unchecked: '?' };

function print({ product, ok, checks, policy }: DoctorReport): void {
  say(`${product}\n`);
  for (const { name, status, message, link } of checks) {
    say(`${MARKS[status].padEnd(4)}  ${name}: ${message}`);
    if (link) say(`      open "${link}"`);
  }
  if (policy) say(`\nPolicy:\n${policyLines(policy).join('\n')}`);
  say(ok ? '\nNo failure was found.' : '\nSomething that is on cannot work: see FAIL above.');
}

export function addDoctor(program: Command, settingsFor: SettingsFor): void {
  const command = program.command('doctor');
  command.description('Check the installation, permissions and policy, changing nothing').action(async () => {
    const { json, flags } = optionsOf(command);
    const { makeReport } = await import('../apps/doctor/report.ts');
    const report = await makeReport(() => settingsFor(flags, process.env));
    if (json) say(JSON.stringify(report));
    else print(report);
    if (!report.ok) throw new CommanderError(1, 'unhealthy', '');
  });
}
