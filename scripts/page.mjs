// Builds an imported .html file into one self-contained string: its style sheets and its script go inside it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';

const STYLE = /<link rel="stylesheet" href="(.+?)">/g;
const SCRIPT = /<script src="(.+?)"><\/script>/;

/** @type {import('rolldown').Plugin} */
export const pageAsText = {
  name: 'page-as-text',
  load: {
    filter: { id: /\.html$/ },
    async handler(path) {
      const html = readFileSync(path, 'utf8');
      const beside = (name = '') => join(dirname(path), name);
      const { output } = await build({
        input: beside(SCRIPT.exec(html)?.[1]),
        platform: 'browser',
        write: false,
        output: { format: 'iife', minify: true },
      });
      const code = html
        .replace(STYLE, (_, name) => `<style>${readFileSync(beside(name), 'utf8').replace(/\n\s*/g, ' ')}</style>`)
        .replace(SCRIPT, () => `<script>${output[0].code}</script>`);
      return { code, moduleType: 'text' };
    },
  },
};
