import { type Command, CommanderError } from 'commander';
import type { Check } from '../../apps/definition/check.ts';
import { policyLines } from '../../apps/doctor/policy.ts';
import type { DoctorReport } from '../../apps/doctor/report.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { optionsOf, type SettingsFor } from '../actions/options.ts';
import { say } from '../output/terminal.ts';

const MARKS: Record<Check['status'], string> = { ok: 'ok', warning: 'WARN', failed: 'FAIL', unchecked: '?' };

function printCheck({ name, status, message, link }: Check): void {
  say(`${MARKS[status].padEnd(4)}  ${name}${message && `: ${message}`}`);
  if (link) say(`      open "${link}"`);
}

function printEnd({ ok, policy }: DoctorReport): void {
  if (policy) say(`\nPolicy:\n${policyLines(policy).join('\n')}`);
  say(ok ? '\nNo failure was found.' : '\nSomething that is on cannot work: see FAIL above.');
}

export function addDoctor(program: Command, settingsFor: SettingsFor): void {
  const command = program
    .command('doctor')
    .description('Check the installation, permissions and policy, changing nothing')
    .option('--self-test', 'Instead, try real writes in lists and calendars that it makes and then removes')
    .option('-y, --yes', 'Run the self-test without asking');
  command.action(async () => {
    const { json, flags, own } = optionsOf(command);
    const readSettings = (): Settings => settingsFor(flags, process.env);
    const onCheck = json ? (): void => {} : printCheck;
    if (!json) say(`${PRODUCT.name} ${PRODUCT.version}\n`);
    const report = own.selfTest
      ? await (await import('./self-test.ts')).runSelfTest(readSettings(), own.yes === true, onCheck)
      : await (await import('../../apps/doctor/report.ts')).makeReport(readSettings);
    if (!own.selfTest) {
      report.checks.push(...(await import('../setup/client-checks.ts')).checkClients(settingsFor));
      report.checks.forEach(onCheck);
    }
    if (json) say(JSON.stringify(report));
    else printEnd(report);
    if (!report.ok) throw new CommanderError(1, 'unhealthy', '');
  });
}
