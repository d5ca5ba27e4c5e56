import type { Settings } from '../core/settings/settings.ts';
import { checkPermissions } from '../stores/eventkit/index.ts';
import { say } from './terminal.ts';

/** Reports macOS permission for each app that uses EventKit, without prompting. Returns whether all is well. */
export async function doctor({ policy, stores, helper }: Settings): Promise<boolean> {
  const apps = (['reminders', 'calendar'] as const).filter((app) => policy.apps[app]);
  const usesEventKit = apps.filter((app) => stores[app].kind === 'eventkit');
  const checks =
    usesEventKit.length > 0 ? (await checkPermissions(helper)).filter(({ app }) => usesEventKit.includes(app)) : [];
  for (const app of apps) {
    say(
      `${app}: ${checks.find((check) => check.app === app)?.message ?? `uses the ${stores[app].kind} store, which needs no macOS permission.`}`,
    );
  }
  return checks.every(({ ok }) => ok);
}
