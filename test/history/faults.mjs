/**
 * Loaded into a server before it starts, to stop it at one of its writes to a store: a file, a request to the helper or
 * a CalDAV request. TEST_FAULT names a file that holds `{ at, when, how }`, which is read as each call takes the lock.
 *
 * With TEST_FAULT_IMPORTS, writes to the import record count as well.
 *
 * - `count` stops nothing, and leaves the number of writes in the file.
 * - `kill` and `suspend` send the process that signal.
 * - `halt` lets no later write of the call reach the store or the journal. That leaves what a kill would, with no restart.
 * - `status`, in place of `when` and `how`, replaces the CalDAV server's answer to a write that landed.
 * - `refuse` fails this and the call's later writes to the store, while the journal still works.
 */
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { readFileSync, writeFileSync } = fs;
let [fault, count, stopped] = [{}, 0, undefined];

function stopIf(when) {
  if (stopped || count !== fault.at || when !== fault.when) return;
  writeFileSync(process.env.TEST_FAULT, '{ "hasStruck": true }');
  if (fault.how === 'kill') process.kill(process.pid, 'SIGKILL');
  else if (fault.how === 'suspend') process.kill(process.pid, 'SIGSTOP');
  else stopped = fault.how;
}

function mayWrite() {
  count++;
  stopIf('before');
  return !stopped;
}

const diskFull = () =>
  Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC', syscall: 'write' });

// Node's rmSync keeps the functions that it finds on first use, and must find the real ones.
fs.rmSync(`${process.env.TEST_FAULT}.none`, { force: true });

/** A line is written to a descriptor, which only `openSync` can tell the path of. */
const pathsOpen = new Map();
const { openSync } = fs;
fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  pathsOpen.set(descriptor, path);
  return descriptor;
};
const isRecordWrite = (target) =>
  Boolean(process.env.TEST_FAULT_IMPORTS) && String(pathsOpen.get(target) ?? target).includes('/imports/');

for (const name of ['writeFileSync', 'writeSync', 'renameSync', 'unlinkSync', 'rmSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    const path = String(args[0]);
    if (path.includes('/lock/')) {
      if (name === 'writeFileSync') [fault, count, stopped] = [JSON.parse(readFileSync(process.env.TEST_FAULT)), 0];
      else if (fault.how === 'count') writeFileSync(process.env.TEST_FAULT, JSON.stringify({ count }));
      return real(...args);
    }
    const paths = args.slice(0, name === 'renameSync' ? 2 : 1).map(String);
    const isStoreWrite =
      paths.some((each) => each.includes('/store/') && !each.includes('.tmp')) ||
      (/^(writeFileSync|rmSync)$/.test(name) && isRecordWrite(args[0]));
    if (isStoreWrite ? !mayWrite() : stopped === 'halt') throw diskFull();
    const result = real(...args);
    if (isStoreWrite) stopIf('after');
    return result;
  };
}

const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  const child = spawn(...args);
  const write = child.stdin?.write.bind(child.stdin);
  if (!write) return child;
  child.stdin.write = (line) => {
    if (!/^{"op":"(save|delete)/.test(line)) return write(line);
    if (!mayWrite()) return write('{"op":"refused"}\n');
    child.stdout.prependOnceListener('data', () => stopIf('after'));
    return write(line);
  };
  return child;
};
syncBuiltinESMExports();

const { fetch } = globalThis;
globalThis.fetch = async (url, request) => {
  if (/OPTIONS|GET|PROPFIND|REPORT/.test(request.method)) return fetch(url, request);
  if (!mayWrite()) return new Response('', { status: 429, headers: fault.headers });
  const response = await fetch(url, request);
  if (count === fault.at && fault.status) return new Response('', { status: fault.status, headers: fault.headers });
  stopIf('after');
  return response;
};
