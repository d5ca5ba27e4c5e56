// Stand-ins for codesign, xattr, lsregister and tccutil, as far as `setup` uses them.
// Usage: node signing.mjs <folder> <tool> <its arguments>. A signature is Contents/_CodeSignature/standin.json.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { readJson, writeJson } from './osascript/session.mjs';

const [folder, tool, ...args] = process.argv.slice(2);
const bundle = args.at(-1);
const signatureFile = (path) => join(path, 'Contents/_CodeSignature/standin.json');
const registry = join(folder, 'registered.json');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function contentsOf(path) {
  const plist = readFileSync(join(path, 'Contents/Info.plist'), 'utf8');
  const pairs = [...plist.matchAll(/<key>(\w+)<\/key>\s*<string>([^<]*)<\/string>/g)].map(([, ...pair]) => pair);
  const info = Object.fromEntries(pairs);
  if (pairs.length !== Object.keys(info).length || /&(?!amp;|lt;)/.test(plist)) fail(`${path}: invalid Info.plist`);
  const program = join(path, 'Contents/MacOS', info.CFBundleExecutable ?? '');
  if (!statSync(program, { throwIfNoEntry: false })?.isFile()) fail(`${path}: bundle format unrecognized`);
  return { info, files: createHash('sha256').update(plist).update(readFileSync(program)).digest('hex') };
}

function sign({ identifier, options, entitlements: file }) {
  const { info, files } = contentsOf(bundle);
  const entitlements = file ? readFileSync(file, 'utf8') : '';
  const mayAskFor = [
    info.NSRemindersFullAccessUsageDescription && 'reminders',
    info.NSCalendarsFullAccessUsageDescription &&
      (options !== 'runtime' || entitlements.includes('personal-information.calendars')) &&
      'events',
  ].filter(Boolean);
  const hash = createHash('sha256').update([files, identifier, options, entitlements].join()).digest('hex');
  mkdirSync(dirname(signatureFile(bundle)), { recursive: true });
  writeJson(signatureFile(bundle), { identifier, files, hash, mayAskFor, options, entitlements });
}

const tools = {
  codesign() {
    const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
    const options = { sign: text, identifier: text, options: text, entitlements: text, force: flag, strict: flag };
    const { values } = parseArgs({
      args,
      options: { ...options, display: { ...flag, short: 'd' }, verbose: { ...flag, short: 'v' }, verify: flag },
      allowPositionals: true,
    });
    if (values.sign) return values.sign === '-' ? sign(values) : fail(`${values.sign}: no identity found`);
    const signature = readJson(signatureFile(bundle)) ?? fail(`${bundle}: code object is not signed at all`);
    if (values.display)
      console.error(
        `Executable=${bundle}\nIdentifier=${signature.identifier}\nTeamIdentifier=${signature.team ?? 'not set'}`,
      );
    else if (contentsOf(bundle).files !== signature.files) fail(`${bundle}: invalid signature`);
  },
  xattr() {
    if (args[0] !== '-cr') fail('xattr: only -cr clears every file of a bundle');
    if (!existsSync(bundle)) fail(`xattr: No such file: ${bundle}`);
  },
  lsregister: () =>
    writeJson(registry, { ...readJson(registry), [contentsOf(bundle).info.CFBundleIdentifier]: bundle }),
  tccutil() {
    const [verb, service, identifier] = args;
    const kind = { Calendar: 'events', Reminders: 'reminders' }[service];
    if (verb !== 'reset' || !kind) fail('tccutil: Usage: tccutil reset SERVICE [BUNDLE_ID]');
    if (identifier && !existsSync(readJson(registry)?.[identifier] ?? ''))
      fail(`tccutil: No such bundle identifier "${identifier}": (OSStatus error -10814.)`);
    const data = readJson(process.env.EVENTKIT_STANDIN_DATA);
    if (!data) return;
    for (const key of Object.keys(data.permissions ?? {}))
      if (identifier ? key === `${kind} ${identifier}` : key.startsWith(kind)) delete data.permissions[key];
    writeJson(process.env.EVENTKIT_STANDIN_DATA, data);
  },
};

appendFileSync(join(folder, 'log.jsonl'), `${JSON.stringify([tool, ...args])}\n`);
if (existsSync(join(folder, `${tool}.fails`))) fail(`${tool}: the operation could not be completed`);
tools[tool]();
