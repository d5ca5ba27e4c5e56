/** Our entry among a client's servers, and those of the server that we replace. */
import { basename } from 'node:path';
import { quote } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import { OWN_SCRIPT } from '../../core/own-command.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Flags } from '../../core/settings/read-policy.ts';
import { POLICY_FLAGS, serverFlags } from '../flags.ts';
import type { ConfigFile, ConfigTable } from './config-file.ts';
import { fileRefusal } from './files.ts';

export interface ServerEntry {
  name: string;
  /** The entry as it stands in the file, if it is there. */
  table?: ConfigTable;
  flags: Flags;
  flagWords: string[];
  env: Record<string, string>;
}

const OURS = new RegExp(`(^|[/\\s])${PRODUCT.name}($|[/@#\\s]|\\.js|\\.git)`);
const PREDECESSOR = /mcp-server-apple-(events|reminders)/;
const LAUNCHER = new RegExp(`^(node.*|npx|pnpm|bunx|${PRODUCT.name}(\\.js)?)$`);
const LAUNCHER_WORDS = ['-y', '--yes', 'dlx'];

function commandWords(server: unknown): string[] {
  return isObject(server) ? [server.command ?? '', server.args ?? []].flat().map(String) : [];
}

function runs(pattern: RegExp, servers: ConfigTable): string[] {
  return Object.keys(servers).filter((name) => commandWords(servers[name]).some((word) => pattern.test(word)));
}

/** An entry written by hand under another name is ours too: a second one beside it would escape its restrictions. */
export function findEntry({ path, servers, client }: ConfigFile): ServerEntry {
  if (isObject(servers.servers) && runs(OURS, servers.servers).length > 0)
    throw fileRefusal(
      path,
      `starts this server under "${client.servers}.servers", which setup does not edit. Edit that entry by hand.`,
    );
  const others = Object.keys(servers).filter((name) => commandWords(servers[name]).includes(OWN_SCRIPT));
  const name = PRODUCT.name in servers ? PRODUCT.name : (others[0] ?? runs(OURS, servers)[0] ?? PRODUCT.name);
  const table = servers[name];
  if (table === undefined) return { name, flags: {}, flagWords: [], env: {} };

  const [command = '', ...args] = commandWords(table);
  const firstFlag = args.findIndex((word) => word.startsWith('--') && word.slice(2).replace(/=.*/, '') in POLICY_FLAGS);
  const flagWords = firstFlag < 0 ? [] : args.splice(firstFlag);
  const flags = serverFlags(flagWords);
  const isPlain = LAUNCHER.test(basename(command)) && args.filter((word) => !LAUNCHER_WORDS.includes(word)).length <= 1;
  const env = isObject(table) && (table[client.variables] ?? {});
  if (!isObject(table) || !isObject(env) || !flags || !isPlain) {
    throw fileRefusal(
      path,
      `starts ${quote(name)} with a command or arguments that setup does not know, so a restriction could be lost. Edit that entry by hand, or remove it and try again.`,
    );
  }
  const variables = Object.entries(env).map(([key, value]) => [key, String(value)]);
  return { name, table, flags, flagWords, env: Object.fromEntries(variables) };
}

/** The entries that run mcp-server-apple-events, including those that Claude Code keeps for each project. */
export function predecessors({ content, servers }: ConfigFile, ownName: string): string[] {
  const projects = Object.values(isObject(content.projects) ? content.projects : {});
  const perProject = projects.map((project) => isObject(project) && project.mcpServers).filter(isObject);
  const names = [servers, ...perProject].flatMap((each) => runs(PREDECESSOR, each));
  return [...new Set(names)].filter((name) => name !== ownName);
}
