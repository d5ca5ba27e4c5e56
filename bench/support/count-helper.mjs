// Loaded into the product, to note each request to the helper and the bytes of its reply in the file BENCH_TRAFFIC.
import childProcess from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { spawn } = childProcess;
/** @param {string} line */
const note = (line) => appendFileSync(process.env.BENCH_TRAFFIC ?? '', `${line}\n`);

childProcess.spawn = (...args) => {
  const child = spawn(...args);
  if (args[0] !== process.env.APPLE_EVENTS_HELPER) return child;
  const write = child.stdin.write.bind(child.stdin);
  child.stdin.write = (line) => {
    note(/^{"op":"(\w+)"/.exec(line)?.[1] ?? 'unknown');
    return write(line);
  };
  child.stdout.prependListener('data', (data) => note(String(Buffer.byteLength(data))));
  return child;
};
syncBuiltinESMExports();
