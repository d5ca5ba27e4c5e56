// A stand-in for /usr/bin/shortcuts. Usage: node shortcuts.mjs <folder> <its arguments>.
// <folder>/library.json: { lacksIdentifiers?, shortcuts: [{ id, name, prefix?, output?, outputs?, error?, waitMs? }] }.
// With `prefix` a shortcut returns that and then its input. One with a `workflow` is interpreted, with the library's
// `quirks`; at the point that `quirks.pausesAt` names, it waits for as long as the file <folder>/paused exists.
import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const [folder, ...args] = process.argv.slice(2);
const library = JSON.parse(readFileSync(join(folder, 'library.json'), 'utf8'));
const { shortcuts, lacksIdentifiers, quirks = {} } = library;

function fail(status, message) {
  process.stderr.write(`Error: ${message}\n`);
  process.exit(status);
}

function parse() {
  const text = { type: 'string' };
  const options = {
    'input-path': text,
    'output-path': text,
    'output-type': text,
    mode: text,
    input: text,
    output: text,
  };
  if (!lacksIdentifiers) options['show-identifiers'] = { type: 'boolean' };
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch {
    return fail(64, 'Unknown option');
  }
}

async function pause(point) {
  if (quirks.pausesAt !== point) return;
  writeFileSync(join(folder, 'paused'), '');
  while (existsSync(join(folder, 'paused'))) await sleep(20);
}

/** Until its dialogs have been answered in the foreground, a run ends well and does nothing. */
async function interpret({ workflow, isAuthorised }, input) {
  if (!isAuthorised) return undefined;
  await pause('start');
  const { runWorkflow } = await import('./shortcuts-workflow.mjs');
  return runWorkflow(workflow, input, library, pause).catch((error) => fail(1, error.message));
}

async function sign({ mode, input, output }) {
  if (!['anyone', 'people-who-know-me'].includes(mode)) fail(64, 'Unknown mode');
  if (quirks.isSignedOut) fail(1, 'In order to do this, you must be signed into iCloud.');
  if (!/\.(shortcut|wflow)$/.test(input)) fail(1, 'The file isn’t in the correct format.');
  const { actionsOf, SIGNATURE } = await import('./shortcuts-workflow.mjs');
  const signed = SIGNATURE + readFileSync(input, 'utf8');
  const isTaken = ({ WFWorkflowActionParameters: { UUID } }) =>
    shortcuts.some(({ workflow }) => workflow?.includes(UUID));
  if (actionsOf(signed).some(isTaken)) fail(1, 'Failed to modify some records');
  writeFileSync(output, signed);
}

async function run(name, { 'input-path': inputPath, 'output-path': outputPath }) {
  const shortcut = shortcuts.find((each) => each.id === name || each.name === name);
  if (!shortcut) fail(1, 'Couldn’t find shortcut');
  // A missing input file is no error, and with no file it reads stdin to its end.
  if (inputPath && !existsSync(inputPath)) return;
  const input = readFileSync(inputPath ?? 0, 'utf8');
  const mode = statSync(dirname(outputPath)).mode & 0o777;
  const entry = { pid: process.pid, id: shortcut.id, args, input, outputPath, mode };
  appendFileSync(join(folder, 'log.jsonl'), `${JSON.stringify(entry)}\n`);
  await sleep(shortcut.waitMs ?? 0);
  if (shortcut.error) fail(1, shortcut.error);
  const fixed = shortcut.prefix === undefined ? shortcut.output : shortcut.prefix + input;
  const output = shortcut.workflow ? await interpret(shortcut, input) : fixed;
  if (output !== undefined) writeFileSync(outputPath, output);
  if (shortcut.outputs) mkdirSync(outputPath);
  for (const [index, text] of shortcut.outputs?.entries() ?? []) writeFileSync(join(outputPath, `${index}.txt`), text);
}

const { values, positionals } = parse();
if (positionals[0] === 'list') {
  for (const { id, name } of shortcuts)
    process.stdout.write(values['show-identifiers'] ? `${name} (${id})\n` : `${name}\n`);
} else if (positionals[0] === 'run' && positionals.length === 2) await run(positionals[1], values);
else if (positionals[0] === 'sign') await sign(values);
else fail(64, 'Unexpected argument');
