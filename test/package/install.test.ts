/** Installs that need no registry: the packed tarball has no required dependencies. */
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { files } from '../../package.json';
import { bundle, environment, tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';

test('the packed package runs outside the checkout, with no build step (P3)', () => {
  const [source, target] = [tempFolder(), tempFolder()];
  for (const name of [...files, 'package.json'])
    cpSync(name === 'dist' ? dirname(bundle) : join(projectRoot, name), join(source, name), { recursive: true });
  const npm = (cwd, ...args) => execFileSync('npm', [...args, '--offline', '--no-audit'], { cwd, stdio: 'pipe' });
  npm(source, 'pkg', 'delete', 'scripts.prepare');
  npm(source, 'pack');
  npm(
    target,
    'install',
    '--prefix',
    target,
    '--omit=optional',
    join(
      source,
      readdirSync(source).find((name) => name.endsWith('.tgz')),
    ),
  );
  const run = (program, args, env) =>
    execFileSync(join(target, 'node_modules', program), args, { env, encoding: 'utf8', cwd: '/' });
  const env = environment();
  run('.bin/apple-events-mcp', ['reminders', 'create', '--title', 'Milk'], env);
  expect(run('.bin/apple-events-mcp', ['reminders', 'read'], env)).toContain('Milk');
  expect(run('apple-events-mcp/check-permissions.sh', [], env)).toContain('local');
});
