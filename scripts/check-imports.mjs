// Fails on an import that breaks the layers in docs/contributing/architecture.md, or on a cycle that leaves its folder.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** @type {Record<string, number>} */
const LAYERS = { core: 0, model: 1, ical: 2, macos: 2, stores: 3, apps: 4, mcp: 5, cli: 5 };
const TOP_LAYER = 6;
const SHARED = ['stores/ical-base', 'apps/definition', 'apps/collections', 'apps/items'];
const SPANNING_APPS = ['apps/planner', 'apps/transfer', 'apps/history', 'apps/doctor'];
/** Mail's `person` is a name in Contacts. @type {Record<string, string>} */
const LOOK_UPS = { 'apps/mail': 'apps/contacts' };

const root = process.argv[2] ?? 'src';
const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => /\.(ts|js)$/.test(file));
const graph = new Map(
  files.map((file) => {
    const found = readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']+)'/g);
    return [file, [...found].map(([, path = '']) => join(dirname(file), path)).filter((path) => files.includes(path))];
  }),
);

/** @param {string} file */
function placeOf(file) {
  const [top = '', inner, rest] = file.split('/');
  return { top, layer: LAYERS[top] ?? TOP_LAYER, unit: rest ? `${top}/${inner}` : undefined };
}

/** @param {string} importer @param {string} imported */
function faultIn(importer, imported) {
  const [from, to] = [placeOf(importer), placeOf(imported)];
  if (from.top !== to.top) return to.layer >= from.layer && from.layer < TOP_LAYER && 'its layer is not a lower one';
  if (!from.unit || !to.unit || from.unit === to.unit || SHARED.includes(to.unit)) return false;
  if (from.top === 'stores') return 'one store may not use another';
  const maySpan = SPANNING_APPS.includes(from.unit) || LOOK_UPS[from.unit] === to.unit;
  const isEntry = maySpan && imported === `${to.unit}/index.ts`;
  return from.top === 'apps' && !isEntry && "only an app that spans others may use one, through that app's index.ts";
}

/** @param {string} file */
function reachableFrom(file) {
  const reached = new Set([file]);
  for (const each of reached) for (const next of graph.get(each) ?? []) reached.add(next);
  return reached;
}

const reachable = new Map(files.map((file) => [file, reachableFrom(file)]));
for (const [importer, imports] of graph) {
  for (const imported of new Set(imports)) {
    const isCycle = dirname(importer) !== dirname(imported) && reachable.get(imported)?.has(importer);
    const fault = faultIn(importer, imported) || (isCycle && 'that makes a cycle across folders');
    if (!fault) continue;
    console.error(`${root}/${importer} may not import ${root}/${imported}: ${fault}.`);
    process.exitCode = 1;
  }
}
