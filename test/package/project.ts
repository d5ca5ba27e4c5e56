/** A copy of the project as it is after a build, and installs that need no registry. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle, tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';

const NAMES = ['bin/apple-events-mcp.cjs', 'vendor', 'scripts', 'packaging', 'skills', 'docs', 'src', 'test/standins'];
const TOP = [
  'package.json',
  'manifest.json',
  'server.json',
  'check-permissions.sh',
  'LICENSE',
  'README.md',
  'CHANGELOG.md',
];

export function builtProject() {
  const root = tempFolder();
  for (const name of [...NAMES, ...TOP].filter((each) => existsSync(join(projectRoot, each))))
    cpSync(join(projectRoot, name), join(root, name), { recursive: true });
  cpSync(dirname(bundle), join(root, 'dist'), { recursive: true });
  symlinkSync(join(projectRoot, 'node_modules'), join(root, 'node_modules'));
  return root;
}

export function npm(cwd, ...args) {
  return execFileSync('npm', [...args, '--offline', '--no-audit'], { cwd, stdio: 'pipe', encoding: 'utf8' }).trim();
}

/** Gives the `node_modules` that holds it. Install scripts would compile the helper on a Mac. */
export function install(tarball, prefix = realpathSync(tempFolder())) {
  npm('/', 'install', '--prefix', prefix, '--omit=optional', '--ignore-scripts', tarball);
  return join(prefix, 'node_modules');
}
