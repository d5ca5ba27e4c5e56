// A stand-in for `osascript -l JavaScript -e <text>`. It runs the real scripts against the apps in ./apps.
// Usage: node main.mjs <folder> <osascript's arguments>. test/support/osascript.ts sets up the folder.
import { readFileSync, writeFileSync } from 'node:fs';
import vm from 'node:vm';
import { currentApplication } from './dialog.mjs';
import { Session } from './session.mjs';
import { application } from './specifiers.mjs';

const [folder, ...args] = process.argv.slice(2);
const session = new Session(folder);
const context = vm.createContext({});
const realm = vm.runInContext('({ Array, Date, Error, Object })', context);

function parseArguments() {
  const options = { '-l': [], '-e': [] };
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const option = rest.shift();
    if (option === '--') break;
    if (!options[option]) throw new Error(`osascript: illegal option -- ${option[1]}`);
    options[option].push(rest.shift());
  }
  if (options['-l'].at(-1) !== 'JavaScript') throw new Error('syntax error: Expected end of line. (-2741)');
  return { source: options['-e'].join('\n'), argv: rest };
}

/** Objective-C names exist only once their library is imported, and its strings are not JavaScript's. */
function bridge() {
  const $ = {};
  const texts = new WeakMap();
  const libraries = {
    Foundation: {
      NSUTF8StringEncoding: 4,
      NSFileHandle: {
        fileHandleWithStandardInput: {
          get readDataToEndOfFile() {
            const data = readFileSync(0);
            session.record({ stdin: data.toString() });
            return data;
          },
        },
      },
      NSString: {
        alloc: {
          initWithDataEncoding(data, encoding) {
            const text = {};
            texts.set(text, data.toString(encoding === 4 ? 'utf8' : 'latin1'));
            return text;
          },
        },
      },
    },
    unistd: { alarm: (seconds) => session.alarm(seconds) },
  };
  const load = (name) => {
    if (!libraries[name]) throw new realm.Error('nothing found to import');
    Object.assign($, libraries[name]);
  };
  return { $, ObjC: { import: load, unwrap: (text) => texts.get(text) } };
}

Object.assign(context, bridge(), {
  Application: Object.assign((bundleId) => application(session.open(bundleId), realm), {
    currentApplication: () => currentApplication(session, folder),
  }),
  Path: (path) => ({ toString: () => path }),
  delay: (seconds) => session.sleep(seconds * 1000),
  console: { log: (text) => writeFileSync(2, `${text}\n`) },
});

try {
  session.record({ args, began: Date.now() });
  session.awaitStart();
  const { source, argv } = parseArguments();
  const last = vm.runInContext(source, context);
  const result = typeof context.run === 'function' ? context.run(realm.Array.from(argv)) : last;
  session.record({ stdout: String(result), ended: Date.now() });
  if (result !== undefined) process.stdout.write(`${result}\n`);
} catch (error) {
  process.stderr.write(`execution error: Error: ${error} (${error.errorNumber ?? -2700})\n`);
  process.exitCode = 1;
}
