// From dist/ and bin/event, makes the npm tarball, the MCPB bundle and server.json in .build/release.
// With --only-mcpb, makes the bundle alone. Run it in the project's folder.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { signHelper } from './sign.mjs';

const out = resolve('.build/release');
const stage = join(out, 'stage');
const { GITHUB_REPOSITORY: repository, GITHUB_REF_NAME: tag, GITHUB_REF_TYPE: refType } = process.env;
const url = `https://github.com/${repository}`;
const source = readJson('package.json');
const mcpName = `io.github.${repository?.split('/')[0]}/${source.name}`;
const bundleName = `${source.name}-${source.version}.mcpb`;

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/**
 * @param {string} path
 * @param {unknown} value
 */
function writeJson(path, value) {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** With no install script, the prebuilt helper is used as it is. */
function stagePackage() {
  const { scripts: _scripts, devDependencies: _tools, files, ...rest } = source;
  const shipped = [...files, 'bin/event', 'bin/event.version'];
  for (const entry of [...shipped, 'LICENSE', 'README.md', 'README.zh-CN.md']) {
    const [path = '', ending = ''] = entry.split('/**/*');
    const filter = (/** @type {string} */ file) => file.endsWith(ending) || statSync(file).isDirectory();
    if (existsSync(path)) cpSync(path, join(stage, path), { recursive: true, filter });
  }
  const published = repository && { mcpName, repository: { type: 'git', url: `git+${url}.git` } };
  writeJson(join(stage, 'package.json'), { ...rest, files: shipped, ...published });
}

function packBundle() {
  // A bundle runs inside its host, which is no Node to run the helper's build script with.
  rmSync(join(stage, 'scripts'), { recursive: true });
  cpSync('packaging/launch.js', join(stage, 'packaging/launch.js'));
  const published = repository && { repository: { type: 'git', url } };
  writeJson(join(stage, 'manifest.json'), { ...readJson('manifest.json'), ...published });
  execFileSync('node_modules/.bin/mcpb', ['pack', stage, join(out, bundleName)]);
}

function writeServerJson() {
  const server = readJson('server.json');
  const bundle = {
    registryType: 'mcpb',
    identifier: `${url}/releases/download/v${source.version}/${bundleName}`,
    version: source.version,
    fileSha256: createHash('sha256')
      .update(readFileSync(join(out, bundleName)))
      .digest('hex'),
    transport: { type: 'stdio' },
  };
  const packages = [...server.packages, bundle];
  writeJson(join(out, 'server.json'), { ...server, name: mcpName, repository: { url, source: 'github' }, packages });
}

/** @param {boolean} isRelease */
function build(isRelease) {
  if (isRelease && refType === 'tag' && tag !== `v${source.version}`)
    throw new Error(`The tag is ${tag}, but package.json says ${source.version}.`);
  if (!existsSync('bin/event')) {
    if (isRelease) throw new Error('bin/event is missing. Run pnpm build:release on a Mac.');
    console.error('bin/event is missing, so this bundle cannot reach EventKit. Build it on a Mac.');
  }
  rmSync(out, { recursive: true, force: true });
  mkdirSync(stage, { recursive: true });
  stagePackage();
  if (isRelease) {
    console.log(`The helper is ${signHelper(join(stage, 'bin/event'), stage)}.`);
    rmSync(join(stage, 'event.zip'), { force: true });
    execFileSync('npm', ['pack', '--silent', '--pack-destination', out], { cwd: stage });
  }
  packBundle();
  rmSync(stage, { recursive: true });
  if (isRelease && repository) writeServerJson();
  else if (isRelease) console.error('GITHUB_REPOSITORY is not set, so there is no server.json and no mcpName.');
  console.log(`Built in ${out}`);
}

try {
  build(!process.argv.includes('--only-mcpb'));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
