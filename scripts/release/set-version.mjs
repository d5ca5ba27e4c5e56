// Copies package.json's version to the other manifests. `npm version` runs it.
import { readFileSync, writeFileSync } from 'node:fs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const name of ['manifest.json', 'server.json'])
  writeFileSync(name, readFileSync(name, 'utf8').replace(/"version": "[^"]*"/g, `"version": "${version}"`));
