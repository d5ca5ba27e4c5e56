/**
 * Builds to dist/index.js, and loads the bundle with V8's compiled code from the build, which takes a fifth off the
 * time to start. Node 20 has no such cache of its own. Another Node version ignores it, and compiles as usual.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** By path. The build reads this to save their compiled code. */
export const scripts = new Map<string, Script>();
const modules = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let chunk = modules.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    modules.set(name, chunk);
    const filename = join(__dirname, name);
    const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData });
    scripts.set(filename, script);
    script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  }
  return chunk.exports;
}

load('./main.js');
