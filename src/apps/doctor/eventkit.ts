/** Checks the helper, the tools that build it, and macOS's answer for each app. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StoreApp } from '../../core/settings/policy.ts';
import { run } from '../../macos/process.ts';
import { permissionsOf } from '../../stores/eventkit/helper/helper.ts';
import { permissionMessage } from '../../stores/eventkit/helper/permissions.ts';
import { buildScript, type HelperOptions } from '../../stores/eventkit/helper/program.ts';
import type { PermissionReport } from '../../stores/eventkit/helper/protocol.ts';
import { type Check, failedCheck, pane } from '../definition/check.ts';

export interface EventKitState {
  checks: Check[];
  /** The apps that can be read without a prompt. */
  granted: StoreApp[];
  host?: string;
}

async function checkToolchain(packageRoot: string): Promise<Check> {
  const script = buildScript(packageRoot);
  const { exitCode, stderr } = await run(process.execPath, [script, '--check'], { timeoutMs: 10_000 });
  if (exitCode !== 0)
    return { name: 'helper', status: 'failed', message: `It is not built, and cannot be. ${stderr.split('\n')[0]}` };
  const message = `It is not built yet, so the permissions are unknown. The Swift compiler is there, and first use builds it; or run: node "${script}"`;
  return { name: 'helper', status: 'warning', message };
}

function permissionCheck(app: StoreApp, report: PermissionReport): Check {
  const status = report.state === 'granted' ? 'ok' : report.state === 'notAsked' ? 'warning' : 'failed';
  const link = status === 'failed' ? pane(app === 'calendar' ? 'Calendars' : 'Reminders') : undefined;
  return { name: `${app} permission`, status, message: permissionMessage(report), link };
}

/** Never builds the helper, and never raises a prompt. */
export async function checkEventKit(options: HelperOptions, apps: StoreApp[]): Promise<EventKitState> {
  const helperPath = options.helperPath || join(options.packageRoot, 'bin/event');
  try {
    if (!options.helperPath && !existsSync(helperPath))
      return { checks: [await checkToolchain(options.packageRoot)], granted: [] };
    const reports = (await permissionsOf(options))
      .map((report) => [report.entity === 'events' ? 'calendar' : 'reminders', report] as const)
      .filter(([app]) => apps.includes(app));
    return {
      checks: [
        { name: 'helper', status: 'ok', message: `${helperPath} answers, so no compiler is needed` },
        ...reports.map(([app, report]) => permissionCheck(app, report)),
      ],
      granted: reports.flatMap(([app, { state }]) => (state === 'granted' ? app : [])),
      host: reports[0]?.[1].host,
    };
  } catch (error) {
    return { checks: [failedCheck('helper', error)], granted: [] };
  }
}
