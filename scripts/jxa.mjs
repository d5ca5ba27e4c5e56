// A bundler plugin: importing a `*.jxa.js` file gives the text to hand to `osascript`, with its imports inside.
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const SHARED = fileURLToPath(new URL('../src/macos/jxa/script.js', import.meta.url));
const ENTRY = '\0jxa-entry';

/** @param {string} path */
async function scriptText(path) {
  const entry = `import script from ${JSON.stringify(path)};
    import { answer } from ${JSON.stringify(SHARED)};
    export default () => answer(script);`;
  const { output } = await build({
    input: ENTRY,
    plugins: [
      { name: 'entry', resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? entry : null) },
    ],
    // The JavaScriptCore of the oldest macOS supported.
    transform: { target: 'safari15' },
    write: false,
    output: { format: 'iife', name: 'main', minify: true },
  });
  return `${output[0].code}\nfunction run() { return main(); }`;
}

export const jxaAsText = {
  name: 'jxa-as-text',
  load: {
    filter: { id: /\.jxa\.js$/ },
    /** @param {string} path */
    handler: async (path) => `export default ${JSON.stringify(await scriptText(path))};`,
  },
};
