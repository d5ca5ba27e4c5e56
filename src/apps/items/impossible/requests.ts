/**
 * Requests that no store can meet. No argument exists for them, so a caller makes one up or writes words into another.
 * Each is recognised here, and refused with what can be done instead.
 */
import { inspect } from 'node:util';
import { invalidInput } from '../../../core/errors.ts';
import { isFiller } from '../../../core/gate/input/blanks.ts';
import { isObject } from '../../../core/json.ts';
import type { StoreApp } from '../../../core/settings/policy.ts';
import type { Arguments } from '../../../core/tools/arguments.ts';
import { AFTER_COMPLETION, placeAdvice, TRAVEL_TIME, withinDayAdvice } from './advice.ts';

const REPEAT_NAME = /repeat|recur|rrule|freq|every|interval|schedule|times (per|a) day|(after|from|on) complet/;
const REPEAT_IN_DATE = /\b(every|hourly|twice|times)\b|after .*(complet|done|finish)/;
const PLACE_NAME = /^(place|address|venue|geo|coordinates|lat|lon|lng|proximity|arriv|(on|when) arriv|location \w)/;
const COMPLETION = /complet|\bdone\b|finish|\btick|\bcheck(ed)? off|every!/;
const WITHIN_DAY =
  /(?<!duration )(hour|minute)|\d ?(h|hrs?|mins?)\b|(twice|thrice|times) (\w+ )?(day|daily)|\btimes \d+ \d/;
const TRAVEL = /travel|commut|driv\w* (time|min)|(time|when) to leave|leave (by|time)/;
const ON_ARRIVAL = /^(when|once|as soon as|on|upon) (i |we )?(get (to|home|back)|arriv|leav|reach|am at|m at)/;
const LONGEST_READ = 500;
const MOST_RULES = 5;

/** Names and values as plain words: `{ afterCompletion: true }` gives "after completion true". */
function wordsOf(value: unknown): string {
  return inspect(value ?? '', { depth: 3 })
    .slice(0, LONGEST_READ)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[^\p{L}\d.!]+/gu, ' ')
    .trim()
    .toLowerCase();
}

/** A rule in words, without its end, which may well be "in 8 hours", and without an interval of 1, which says nothing. */
function ruleWords(given: unknown): string {
  if (!isObject(given)) return wordsOf(given);
  const { endDate, occurrenceCount, interval, ...rest } = given;
  const isPartOfDay = /^daily$/i.test(String(rest.frequency)) && Number(interval) > 0 && Number(interval) < 1;
  if (isPartOfDay) return `${Math.round(24 * Number(interval))} hours`;
  const parts = Object.entries(rest).filter(([, value]) => !isFiller(value));
  return wordsOf(interval && interval !== 1 ? [...parts, ['interval', interval]] : parts);
}

/** One rule, or a list of them. */
function rulesWords(given: unknown): string {
  return [given].flat().slice(0, MOST_RULES).map(ruleWords).join(' ');
}

/** What each argument says about repeating, in words. */
function repeatWords(given: Arguments, unknown: Arguments): [argument: string, words: string][] {
  const wordsIn = (name: string): [string, string] => [name, rulesWords(given[name])];
  const others = Object.entries(unknown).filter(([name]) => REPEAT_NAME.test(wordsOf(name)));
  // A rule's parts may have been given side by side, as `frequency` and `interval`.
  const together = others.map(([name, value]) => `${wordsOf(name)} ${rulesWords(value)}`).join(' ');
  return [
    ...['recurrence', 'recurrenceRules'].map(wordsIn),
    ...['dueDate', 'startDate'].map(wordsIn).filter(([, words]) => REPEAT_IN_DATE.test(words)),
    [others[0]?.[0] ?? '', together],
  ];
}

function hasCoordinates(place: unknown): boolean {
  return isObject(place) && Boolean(place.latitude || place.longitude);
}

/** Whether the value is anything but a place's own parts, such as bare text or an `address`. */
function isAddress(place: unknown): boolean {
  if (place === undefined || hasCoordinates(place)) return false;
  const isPart = (name: string): boolean => /^(title|latitude|longitude|radius|proximity)$/.test(name);
  return !isObject(place) || !place.title || !Object.keys(place).every(isPart);
}

/** The argument that asks for a place in a way that would need its coordinates to be looked up. */
function placeArgument(given: Arguments, unknown: Arguments): string | undefined {
  const alarms = Array.isArray(given.alarms) ? given.alarms.filter(isObject) : [];
  if (alarms.some(({ locationTrigger: place }) => !isFiller(place) && !hasCoordinates(place))) return 'alarms';
  if (ON_ARRIVAL.test(wordsOf(given.dueDate))) return 'dueDate';
  return (
    ['locationTrigger', 'structuredLocation'].find((name) => isAddress(given[name]) || unknown[name]) ??
    Object.keys(unknown).find((name) => PLACE_NAME.test(wordsOf(name)))
  );
}

function travelArgument(given: Arguments, unknown: Arguments): string | undefined {
  const { alarms, clear, structuredLocation } = given;
  const places = [alarms].flat().filter((alarm) => isObject(alarm) && alarm.locationTrigger);
  const said = {
    alarms: places.length === 0 && alarms,
    clear,
    structuredLocation: isObject(structuredLocation) && Object.keys(structuredLocation),
    ...Object.fromEntries(Object.keys(unknown).map((name) => [name, name])),
  };
  return Object.entries(said).find(([, value]) => TRAVEL.test(wordsOf(value)))?.[0];
}

/** `unknown` are the arguments that the action does not take. */
export function refuseImpossible(app: StoreApp, given: Arguments, unknown: Arguments): void {
  for (const [argument, words] of repeatWords(given, unknown)) {
    if (COMPLETION.test(words)) throw invalidInput(argument, AFTER_COMPLETION[app]);
    if (WITHIN_DAY.test(words)) throw invalidInput(argument, withinDayAdvice(app, words, given));
  }
  const travel = travelArgument(given, unknown);
  if (travel) throw invalidInput(travel, TRAVEL_TIME[app]);
  const place = placeArgument(given, unknown);
  if (place) throw invalidInput(place, placeAdvice(app));
}
