/** The desktop apps that macOS is reported to deny, by the name of their client in `setup`. */
import { quote } from '../../../core/errors.ts';
import { ownCommand } from '../../../core/own-command.ts';
import type { PermissionReport } from './protocol.ts';

interface HostApp {
  /** The app's names in an Applications folder, the newest first. */
  names: string[];
  /** The app's signing identifier. */
  identifier: string;
}

const CLAUDE: HostApp = { names: ['Claude'], identifier: 'com.anthropic.claudefordesktop' };
const CLAUDE_CODE_IDENTIFIER = 'com.anthropic.claude-code';

export const HOST_APPS: Record<string, HostApp> = {
  'claude-desktop': CLAUDE,
  'claude-code': CLAUDE,
  cursor: { names: ['Cursor'], identifier: 'com.todesktop.230313mzl4w4u92' },
  vscode: { names: ['Visual Studio Code'], identifier: 'com.microsoft.VSCode' },
  windsurf: { names: ['Devin', 'Windsurf'], identifier: 'com.exafunction.windsurf' },
  codex: { names: ['ChatGPT', 'Codex'], identifier: 'com.openai.codex' },
};

export function grantCommand(client: string): string {
  return `${ownCommand()} setup ${client} --grant`;
}

/** The command for the app that started the helper. Claude Desktop disclaims its servers, so only the ancestors name it. */
export function grantCommandFor({ host = '', ancestry }: PermissionReport): string {
  const ancestors = ancestry?.identifiers ?? [];
  const [client, app] =
    Object.entries(HOST_APPS).find(([, each]) => ancestors.includes(each.identifier) || each.names.includes(host)) ??
    [];
  if (!client || !app) return `${grantCommand('CLIENT')} --host-app /Applications/NAME.app`;
  if (!ancestors.includes(CLAUDE_CODE_IDENTIFIER)) return grantCommand(client);
  const elsewhere = app === CLAUDE ? '' : ` --host-app ${quote(`/Applications/${app.names[0]}.app`)}`;
  return grantCommand('claude-code') + elsewhere;
}
