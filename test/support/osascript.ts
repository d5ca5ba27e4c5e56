/** The stand-in `osascript`, which the product finds on PATH everywhere but on macOS. */
import { rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { readJson, writeJson } from '../standins/osascript/session.mjs';
import { readLog } from './log.ts';
import { tempFolder } from './product.ts';
import { projectRoot } from './requires.ts';

/** For `describe.skipIf`: on a Mac the product runs the system's own programs, which would change real data. */
export const onMac = process.platform === 'darwin';

/** Installs a stand-in program, which gets its folder as its first argument. Give the product the `PATH` returned. */
export function installStandIn(name, module, path = process.env.PATH, folder = tempFolder()) {
  if (onMac) throw new Error('Skip this test on a Mac, where it would reach the real apps.');
  const words = [process.execPath, join(projectRoot, 'test/standins', module), folder];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  writeFileSync(join(folder, name), `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
  const log = join(folder, 'log.jsonl');
  const logged = () => readLog(log);
  return { folder, PATH: folder + delimiter + path, logged };
}

/** `states` seeds the apps, by their names in test/standins/osascript/apps. */
export function standInOsascript(states = {}, path = process.env.PATH) {
  const { folder, PATH, logged } = installStandIn('osascript', 'osascript/main.mjs', path);
  installStandIn('open', 'osascript/open.mjs', path, folder);
  const faults = join(folder, 'faults.json');
  const standIn = {
    env: { PATH },
    state: (app) => readJson(join(folder, `${app}.json`)),
    setState: (app, state) => writeJson(join(folder, `${app}.json`), state),
    /**
     * Events whose name matches `on` (all, without it) wait `waitMs`, fail with `number` or are `ignored`.
     * With `afterwards` the app has acted first; with `times` the fault passes.
     */
    disturb: (app, fault) => writeJson(faults, [...(readJson(faults) ?? []), { app, ...fault }]),
    /** Until `open` starts it, it answers every event with -600. */
    close: (app) => writeFileSync(join(folder, `${app}.closed`), ''),
    deny: (app) => standIn.disturb(app, { number: -1743 }),
    hang: (app, fault) => standIn.disturb(app, { waitMs: 60_000, ...fault }),
    /** Scripts wait before their first line until the function returned is called. */
    holdStart() {
      writeFileSync(join(folder, 'hold'), '');
      return () => rmSync(join(folder, 'hold'));
    },
    /** Puts a person at the desktop, who `does` one of: press (a `button`), return, escape, think, nothing, fail, crash. */
    seat: (person) => writeJson(join(folder, 'person.json'), person),
    dialogs: () => logged().flatMap(({ dialog }) => dialog ?? []),
    mend: () => writeJson(faults, []),
    /** The Apple events sent so far, as in `set note.body`. */
    events: (app) => logged().flatMap((line) => (line.app === app ? line.event : [])),
    /** Each process started: its `pid`, `args`, `stdin`, `stdout`, and when it `began` and `ended`. */
    runs() {
      const runs = new Map();
      for (const line of logged()) if (!line.event) runs.set(line.pid, { ...runs.get(line.pid), ...line });
      return [...runs.values()];
    },
  };
  for (const [app, state] of Object.entries(states)) standIn.setState(app, state);
  return standIn;
}
