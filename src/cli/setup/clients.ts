/** Where each client keeps its servers and skills, and what macOS is reported to deny it. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { PRODUCT } from '../../core/product.ts';
import type { StoreApp } from '../../core/settings/policy.ts';
import { readUserFile } from './files.ts';

export interface Client {
  /** The client's name on the command line. */
  name: string;
  title: string;
  /** The path of its configuration file. A client without one takes its entry from the clipboard. */
  file?(): string;
  format: 'json' | 'toml';
  /** The key that holds the servers. */
  servers: string;
  /** What a new entry starts with. */
  fixed?: Record<string, string>;
  /** The key of an entry's variables. */
  variables: string;
  /** Whether `command` is one array, which holds the arguments too. */
  joinsCommand?: boolean;
  /** The name of its process, if it overwrites its configuration file when it quits. */
  rewritingProcess?: string;
  /** Whether macOS keeps what it starts out of Documents and the like, often without asking. */
  isDeniedUserFolders?: boolean;
  denial?: { apps: StoreApp[]; report: string };
  lastStep: string;
}

function folder(variable: string, fallback: string): string {
  return process.env[variable] || join(homedir(), fallback);
}

export function appPaths(name: string): string[] {
  return ['/', homedir()].map((root) => join(root, 'Applications', `${name}.app`));
}

function appSettings(path: string): string {
  const isMac = process.platform === 'darwin';
  return join(isMac ? join(homedir(), 'Library/Application Support') : folder('XDG_CONFIG_HOME', '.config'), path);
}

/** Windsurf became Devin, which keeps its servers in a folder of its own. An update leaves the old folder behind. */
function windsurfFile(): string {
  const [devin, windsurf] = [join(folder('XDG_CONFIG_HOME', '.config'), 'devin'), join(homedir(), '.codeium/windsurf')];
  const hasApp = (name: string): boolean => appPaths(name).some(existsSync);
  const isDevin = hasApp('Devin')
    ? existsSync(devin) || !existsSync(windsurf)
    : !hasApp('Windsurf') && existsSync(devin);
  return join(isDevin ? devin : windsurf, 'mcp_config.json');
}

/** opencode merges these files, and the first wins. An entry that is in one already is changed there. */
function opencodeFile(): string {
  const named = (name: string): string => join(folder('XDG_CONFIG_HOME', '.config'), 'opencode', name);
  const present = ['opencode.jsonc', 'opencode.json', 'config.json'].map(named).filter(existsSync);
  return present.find((path) => readUserFile(path)?.includes(PRODUCT.name)) ?? present[0] ?? named('opencode.json');
}

const BOTH: StoreApp[] = ['reminders', 'calendar'];

const USUAL_FORMAT = { format: 'json', servers: 'mcpServers', variables: 'env' } as const;

const BY_NAME: Record<string, Omit<Client, 'name' | keyof typeof USUAL_FORMAT> & Partial<Client>> = {
  'claude-desktop': {
    title: 'Claude Desktop',
    file: () => appSettings('Claude/claude_desktop_config.json'),
    rewritingProcess: 'Claude',
    isDeniedUserFolders: true,
    denial: {
      apps: ['calendar'],
      report: 'Under Claude Desktop, macOS is reported to deny Calendar without asking. Reminders usually works.',
    },
    lastStep: 'Open Claude Desktop. If it is running, quit it and open it again.',
  },
  'claude-code': {
    title: 'Claude Code',
    file: () => join(folder('CLAUDE_CONFIG_DIR', ''), '.claude.json'),
    fixed: { type: 'stdio' },
    denial: {
      apps: BOTH,
      report:
        'Claude Code works when started in a terminal. In the desktop app, or inside VS Code, macOS is reported to deny Reminders and Calendar without asking.',
    },
    lastStep: 'Start a new Claude Code session.',
  },
  cursor: {
    title: 'Cursor',
    file: () => join(homedir(), '.cursor/mcp.json'),
    denial: {
      apps: BOTH,
      report: 'Cursor is built on VS Code, which macOS is reported to deny Reminders and Calendar. Expect the same.',
    },
    lastStep: 'Quit Cursor and open it again.',
  },
  vscode: {
    title: 'VS Code',
    file: () => appSettings('Code/User/mcp.json'),
    servers: 'servers',
    fixed: { type: 'stdio' },
    denial: { apps: BOTH, report: 'Under VS Code, macOS is reported to deny Reminders and Calendar without asking.' },
    lastStep: 'In VS Code, run "MCP: List Servers" and start or restart this one.',
  },
  windsurf: {
    title: 'Windsurf',
    file: windsurfFile,
    denial: {
      apps: BOTH,
      report: 'Windsurf is built on VS Code, which macOS is reported to deny Reminders and Calendar. Expect the same.',
    },
    lastStep: 'Quit Windsurf and open it again.',
  },
  codex: {
    title: 'Codex',
    file: () => join(folder('CODEX_HOME', '.codex'), 'config.toml'),
    format: 'toml',
    servers: 'mcp_servers',
    denial: {
      apps: BOTH,
      report:
        'Codex works when started in a terminal. In the desktop app, or inside VS Code, macOS is reported to deny Reminders and Calendar without asking.',
    },
    lastStep: 'Start a new Codex session.',
  },
  gemini: {
    title: 'Gemini CLI',
    file: () => join(folder('GEMINI_CLI_HOME', ''), '.gemini/settings.json'),
    lastStep: 'Start a new Gemini CLI session, in a folder that you have told it to trust.',
  },
  opencode: {
    title: 'opencode',
    file: opencodeFile,
    servers: 'mcp',
    fixed: { type: 'local' },
    variables: 'environment',
    joinsCommand: true,
    lastStep: 'Start a new opencode session.',
  },
  chatwise: {
    title: 'ChatWise',
    lastStep: 'Copy the JSON above. In ChatWise, open Settings > Tools, press + and choose Import JSON from Clipboard.',
  },
};

export const CLIENTS: Client[] = Object.entries(BY_NAME).map(([name, client]) => ({
  name,
  ...USUAL_FORMAT,
  ...client,
}));

export const SKILL_FOLDERS: Record<string, () => string> = {
  'claude-code': () => join(folder('CLAUDE_CONFIG_DIR', '.claude'), 'skills'),
  codex: () => join(homedir(), '.agents/skills'),
  opencode: () => join(folder('XDG_CONFIG_HOME', '.config'), 'opencode/skills'),
  copilot: () => join(folder('COPILOT_HOME', '.copilot'), 'skills'),
};
