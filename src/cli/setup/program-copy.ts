/** A copy of this program in the data folder, for when the client could not start it from where it is. */
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { OWN_SCRIPT } from '../../core/own-command.ts';
import { PRODUCT } from '../../core/product.ts';

export interface ProgramCopy {
  packageRoot: string;
  /** The `node_modules` folder that will hold it. */
  modules: string;
}

/** What the program needs at run time, beside its bundle. A clone holds much more. */
const PARTS = ['package.json', 'bin', 'scripts/build-event.mjs', 'vendor/event', 'skills'];

export function scriptIn({ packageRoot, modules }: ProgramCopy): string {
  return join(modules, PRODUCT.name, relative(packageRoot, OWN_SCRIPT));
}

/** Copies the installed packages that a package depends on, such as the SQLite addon, from wherever its installer put them. */
function copyDependencies(folder: string, modules: string): void {
  const manifest = join(folder, 'package.json');
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const places = createRequire(manifest).resolve.paths(name) ?? [];
    const installed = places.map((place) => join(place, name)).find(existsSync);
    if (!installed || existsSync(join(modules, name))) continue;
    cpSync(installed, join(modules, name), { recursive: true, dereference: true });
    copyDependencies(realpathSync(installed), modules);
  }
}

export function makeCopy({ packageRoot, modules }: ProgramCopy): void {
  const draft = `${modules}.${process.pid}`;
  mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
  try {
    for (const part of [relative(packageRoot, dirname(OWN_SCRIPT)), ...PARTS]) {
      const from = join(packageRoot, part);
      if (existsSync(from)) cpSync(from, join(draft, PRODUCT.name, part), { recursive: true, dereference: true });
    }
    copyDependencies(realpathSync(packageRoot), draft);
    rmSync(modules, { recursive: true, force: true });
    renameSync(draft, modules);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
