/**
 * What every script shares. This runs inside `osascript`, not Node. A file named `*.jxa.js` is a script: the build
 * bundles it with what it imports, and TypeScript that imports it gets that text (see scripts/jxa.mjs).
 */

/** @typedef {Record<string, (request: never) => unknown>} Operations */
/**
 * The text of a script, typed by what it can be asked.
 * @template {Operations} Offered
 * @typedef {{ readonly operations: Offered }} Script
 */
/**
 * A script's failure. Only the error's number comes back, because an app's message can hold any of its data.
 * @typedef {{ number: number, mayHaveChanged: boolean }} Failure
 */

const SCRIPT_THREW = -2700;
let mayHaveChanged = false;

/**
 * @template {Operations} Offered
 * @param {Offered} operations Each takes and returns plain JSON. Dates travel as numbers.
 * @returns {Script<Offered>}
 */
export function defineScript(operations) {
  return { operations };
}

/** Call this before the first event that changes something: a failure after it is reported as an unknown outcome. */
export function aboutToChange() {
  mayHaveChanged = true;
}

/**
 * Assigns a property. An app can accept an assignment and ignore it, so read back what matters.
 * @template {object} Target
 * @template {keyof Target} Name
 * @param {Target} target
 * @param {Name} name
 * @param {Target[Name] extends () => infer Value ? Value : never} value
 */
export function set(target, name, value) {
  aboutToChange();
  /** @type {Record<Name, unknown>} */
  const properties = target;
  properties[name] = value;
}

/** @param {unknown} error */
export function errorNumber(error) {
  const number = Object(error).errorNumber;
  return typeof number === 'number' ? number : SCRIPT_THREW;
}

/**
 * `undefined` if the thing read does not exist. Every other failure, such as a denial, is still thrown.
 * @template Value
 * @param {() => Value} read
 * @returns {Value | undefined}
 */
export function ifExists(read) {
  try {
    return read();
  } catch (error) {
    if ([-1728, -1719].includes(errorNumber(error))) return undefined;
    throw error;
  }
}

/** @param {number} seconds */
function endAfter(seconds) {
  try {
    ObjC.import('unistd');
    $.alarm(seconds);
  } catch {
    // The alarm matters only if the server is killed. Otherwise the server's own deadline ends the script.
  }
}

/**
 * The body of `run`: one request on stdin, one reply on stdout.
 * @param {Script<Record<string, (request: unknown) => unknown>>} script
 */
export function answer({ operations }) {
  ObjC.import('Foundation');
  const data = $.NSFileHandle.fileHandleWithStandardInput.readDataToEndOfFile;
  const text = ObjC.unwrap($.NSString.alloc.initWithDataEncoding(data, $.NSUTF8StringEncoding));
  const { operation, request, seconds } = JSON.parse(text);
  endAfter(seconds);
  const perform = operations[operation];
  if (!perform) throw new Error('Unknown operation');
  try {
    return JSON.stringify({ result: perform(request) });
  } catch (error) {
    return JSON.stringify({ failure: { number: errorNumber(error), mayHaveChanged } });
  }
}
