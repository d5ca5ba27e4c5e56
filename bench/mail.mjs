// Mail: generated messages beside bare SQLite, and real ones beside notmuch.
// Usage: pnpm bench mail [generated [messages] | real [copies]]
const [part, size] = process.argv.slice(2);
if (part && part !== 'generated' && part !== 'real') throw new Error('Choose "generated" or "real".');
if (part !== 'real') await import('./support/mail-generated.mjs');
if (part !== 'generated') await (await import('./support/mail-real.mjs')).runBesideNotmuch(Number(size ?? 6));
