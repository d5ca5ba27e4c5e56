// A bundler plugin: writes the licence of every package that has code in the bundle.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;
const INTRODUCTION =
  'This folder holds code from the packages below, bundled and minified but otherwise unchanged. The source of each\nis in the npm package of that name and version.';

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && LICENCE_FILE.test(file.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  // For what a package leaves out: its own licence, or that of code which it has bundled.
  const added = new URL(`../packaging/licences/${name.replace('/', '+')}.txt`, import.meta.url);
  if (existsSync(added)) texts.push(readFileSync(added, 'utf8').trim());
  if (texts.length === 0) texts.push('LICENCE TEXT MISSING: add it to packaging/licences.');
  const heading = [`${name} ${version} (${license})`, author?.name ?? author, repository?.url ?? repository];
  return [heading.filter(Boolean).join('\n'), ...texts].join('\n\n');
}

/** @type {import('rolldown').Plugin} */
export const notices = {
  name: 'notices',
  generateBundle(_, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    const folders = new Set(modules.flatMap((id) => PACKAGE.exec(id)?.[0] ?? []));
    const source = [INTRODUCTION, ...[...folders].map(noticeOf).sort()].join(`\n\n${'='.repeat(80)}\n`);
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: `${source}\n` });
  },
};
