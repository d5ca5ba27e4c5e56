/** A new user's Mac, on which every host is denied: the stand-in kernel, Apple's signing tools, and two host apps. */
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { newUser } from '../setup/user.ts';
import { editStandin, hasSwift, readStandin, standinHelper } from '../support/helper.ts';
import { readLog } from '../support/log.ts';
import { serve, tempFolder } from '../support/product.ts';
import { missing, projectRoot } from '../support/requires.ts';

export const noSwift = missing('Swift', hasSwift);
const helper = noSwift ? '' : standinHelper();

export const CLAUDE = { identifier: 'com.anthropic.claudefordesktop', team: 'Q6L2SF6YDW', category: 6 };
export const CURSOR = { identifier: 'com.todesktop.230313mzl4w4u92', team: 'VDXQ22DGB9', category: 6 };

export function newMac(permissions = {}) {
  const [tools, kernel] = [tempFolder(), tempFolder()];
  const program = (name, body) => {
    writeFileSync(join(tools, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return join(tools, name);
  };
  for (const tool of ['codesign', 'xattr', 'lsregister', 'tccutil'])
    program(tool, `exec '${process.execPath}' '${projectRoot}test/standins/signing.mjs' '${tools}' ${tool} "$@"`);
  // It tells the kernel who it is, and stays as the parent of the command. Its pid is in the file `last`.
  const ancestor = program(
    'ancestor',
    `printf %s "$1" >'${kernel}'/$$.json; echo $$ >'${kernel}/last'; shift; "$@"; exit $?`,
  );
  const ownHelper = join(tools, 'event');
  writeFileSync(ownHelper, readFileSync(helper), { mode: 0o755 });

  const data = join(tools, 'eventkit.json');
  const user = newUser(
    {
      'Applications/Claude.app/Contents/_CodeSignature/standin.json': CLAUDE,
      'Applications/Cursor.app/Contents/_CodeSignature/standin.json': CURSOR,
      '.local/share/apple-events-mcp/settings.env': `APPLE_EVENTS_STORE=eventkit\nAPPLE_EVENTS_HELPER=${ownHelper}\n`,
    },
    { PATH: tools + delimiter + process.env.PATH, EVENTKIT_STANDIN_DATA: data, STANDIN_KERNEL: kernel },
  );
  const allow = (more) =>
    editStandin(data, (state) => Object.assign(state, { permissions: { ...state.permissions, ...more } }));
  allow({ events: 'cannotAsk', reminders: 'cannotAsk', ...permissions });
  const under = (...ancestors) => ancestors.flatMap((each) => [ancestor, JSON.stringify(each)]);
  const log = join(tools, 'log.jsonl');
  return {
    ...user,
    allow,
    kernel,
    /** The words that start a command under these processes, the topmost first. */
    under,
    data: () => readStandin(data),
    /** The keys of the answers that macOS holds for sealed copies. */
    grants: () => Object.keys(readStandin(data).permissions).filter((key) => key.includes('.for.')),
    toolCalls: () => readLog(log),
    breakTool: (tool) => writeFileSync(join(tools, `${tool}.fails`), ''),
    setSystem: (system) => writeFileSync(join(kernel, 'system.json'), JSON.stringify(system)),
    upgradeHelper: () => writeFileSync(ownHelper, `${readFileSync(ownHelper)}# A later version.\n`),
    copyOf: (client) => user.entry(client).env.APPLE_EVENTS_GRANT,
    /** The client's entry, started under these processes. */
    serve: (client, ...ancestors) =>
      serve({
        env: { ...user.env, APPLE_EVENTS_HOME: undefined, ...user.entry(client).env, APPLE_EVENTS_STORE: undefined },
        through: under(...ancestors),
      }),
  };
}
