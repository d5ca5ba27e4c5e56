import { defineScript, set } from '../../src/macos/jxa/script.js';

const note = (id) => Application('com.apple.Notes').notes.byId(id);

export default defineScript({
  echo: (request) => request,
  title: ({ id }) => note(id).name(),
  rewrite({ id, body }) {
    note(id).name();
    set(note(id), 'body', body);
  },
  globals: () => ['require', 'process', 'setTimeout', 'Buffer'].filter((name) => name in globalThis),
});
