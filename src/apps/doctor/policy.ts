/** The policy in force, without the names in it. */
import { APP_NAMES, type AppName, type ConsentKind, isStoreApp } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';

interface AppSummary {
  app: AppName;
  store?: string;
  /** How many entries its allowlist has. */
  allowed: number | 'all';
  readOnly: boolean;
  allowDelete?: boolean;
  details?: boolean;
  maxResults: number;
}

export interface PolicySummary {
  private: boolean;
  apps: AppSummary[];
  confirmEveryWrite: boolean;
  consented: ConsentKind[];
  historyDays: number;
}

export function summarizePolicy({ policy, stores }: Settings): PolicySummary {
  const apps = APP_NAMES.flatMap((app): AppSummary[] => {
    const rules = policy.apps[app];
    if (!rules) return [];
    const { allowlist, readOnly, allowDelete, details, maxResults } = rules;
    const ofStore = isStoreApp(app) && { store: stores[app].kind, allowDelete, details };
    return [{ app, allowed: allowlist?.length ?? 'all', readOnly, maxResults, ...ofStore }];
  });
  const { isPrivate, confirmEveryWrite, consented, historyDays } = policy;
  return { private: isPrivate, apps, confirmEveryWrite, consented, historyDays };
}

function appLine({ app, store, allowed, readOnly, allowDelete, details }: AppSummary): string {
  const parts = [
    allowed === 'all' ? 'all of it' : `${allowed} named`,
    readOnly ? 'read only' : 'read and write',
    !readOnly && allowDelete === false && 'no deleting',
    details === false && 'titles and times only',
    store && `${store} store`,
  ];
  return `${app}: ${parts.filter(Boolean).join(', ')}`;
}

export function policyLines(summary: PolicySummary): string[] {
  const off = APP_NAMES.filter((name) => !summary.apps.some(({ app }) => app === name));
  return [
    ...summary.apps.map(appLine),
    off.length > 0 && `off: ${off.join(', ')}`,
    summary.private && 'private mode',
    summary.confirmEveryWrite && 'every write is confirmed by a person',
    summary.consented.length > 0 && `consent given in advance: ${summary.consented.join(', ')}`,
    summary.historyDays > 0 ? `undo for ${summary.historyDays} days` : 'no history and no undo',
  ].flatMap((line) => (line ? `  ${line}` : []));
}
