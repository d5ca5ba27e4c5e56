import { expect, test } from 'vitest';
import { joinUrlOf } from '../../src/apps/calendar/join-url.ts';

const ZOOM = 'https://us02web.zoom.us/j/81234567890?pwd=Ab.1';
const TEAMS = 'https://teams.microsoft.com/l/meetup-join/19%3ameeting_x%40thread.v2/0?context=%7b%7d';

test.each([
  [`Help: https://support.zoom.us/hc/en-us\nJoin (${ZOOM}).`, ZOOM],
  [`<a href="${ZOOM}&amp;from=addon">Join</a>`, `${ZOOM}&from=addon`],
  [`Download<https://www.microsoft.com/teams> Join<${TEAMS}>`, TEAMS],
  [`https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(TEAMS)}&data=1`, TEAMS],
  ['会议：https://meet.google.com/abc-defg-hij。请准时', 'https://meet.google.com/abc-defg-hij'],
  ['https://acme.webex.com/acme/j.php?MTID=m1', 'https://acme.webex.com/acme/j.php?MTID=m1'],
  ['https://facetime.apple.com/join#v=1&p=a&k=b', 'https://facetime.apple.com/join#v=1&p=a&k=b'],
  ['https://zoom.us.example.com/j/1', undefined],
  ['https://notzoom.us/j/1', undefined],
  ['https://zoom.us@example.com/j/1', undefined],
  ['https://example.com/zoom.us/j/1?next=https://zoom.us/j/1', undefined],
  ['https://www.google.com/url?q=javascript://zoom.us/j/1', undefined],
  ['https://zoom.us/u/dial-in-numbers', undefined],
])('the link to join in %s', (notes, expected) => {
  expect(joinUrlOf({ notes })).toBe(expected);
});

test("the event's URL comes before its location, and that before its notes", () => {
  const [url, location, notes] = [1, 2, 3].map((room) => `https://zoom.us/j/${room}`);
  expect(joinUrlOf({ url, location, notes })).toBe(url);
  expect(joinUrlOf({ url: 'https://example.com', location, notes })).toBe(location);
});
