/**
 * The large libraries, each loaded when it is first needed, since most calls need none. They are required rather than
 * imported because the engine is synchronous. The build gives each a file of its own.
 */
export function ruleLibrary(): typeof import('rrule-temporal') {
  return require('rrule-temporal');
}

export function windowsZoneLibrary(): typeof import('windows-iana') {
  return require('windows-iana');
}

export function zoneBlockLibrary(): typeof import('timezones-ical-library') {
  return require('timezones-ical-library');
}
