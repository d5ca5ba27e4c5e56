import { expect, test } from 'vitest';
import { joinUrlsOf } from '../../src/apps/calendar/join/join-url.ts';
import { calendar, vevent } from '../ical/support.ts';
import { serve } from '../support/product.ts';

const joinUrlOf = (event) => joinUrlsOf(event)[0];
const MEET = 'https://meet.google.com/abc-defg-hij';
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
  ['Call (meet.google.com/abc-defg-hij).', MEET],
  ['zoommtg://us02web.zoom.us/join?action=join&confno=81234567890&pwd=Ab.1', ZOOM],
  [`${MEET},${ZOOM}`, MEET],
  ['ann@zoom.us/j/1 example.com/zoom.us/j/1 ftp://zoom.us/j/1', undefined],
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

const V3 = `https://urldefense.com/v3/__${TEAMS.replace('%7b%7d', '**C7d').replaceAll('%', '*')}__;${Buffer.from('%%%7b%').toString('base64url')}!!Ab!cd$`;

test.each([
  [`https://urldefense.com/v3/__${ZOOM}__;!!Ab!cd_e$`, ZOOM],
  [V3, TEAMS],
  [V3.replace(/__;\w+/, '__;'), undefined],
  ['https://urldefense.proofpoint.com/v2/url?u=https-3A__meet.google.com_abc-2Ddefg-2Dhij&d=Dw&e=', MEET],
  [`https://urldefense.proofpoint.com/v1/url?u=${encodeURIComponent(ZOOM)}&k=a`, ZOOM],
  [`https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(V3)}`, TEAMS],
  [`https://linkprotect.cudasvc.com/url?a=${encodeURIComponent(ZOOM)}&c=E`, ZOOM],
  [`https://secure-web.cisco.com/1aB/${encodeURIComponent(ZOOM)}`, ZOOM],
  [`https://eu-central-1.protection.sophos.com/?d=zoom.us&u=${btoa(ZOOM)}&i=a`, ZOOM],
  [`https://url.avanan.click/v2/___${ZOOM}___.YXAz`, ZOOM],
  [`https://protect.checkpoint.com/v2/r01/___${MEET}___.YXAz`, undefined],
  [`https://www.google.co.uk/url?q=${encodeURIComponent(ZOOM)}&sa=D`, ZOOM],
  [`https://www.google.com/search?q=${encodeURIComponent(ZOOM)}`, undefined],
  [`https://link.edgepilot.com/s/a/b?u=${ZOOM}`, ZOOM],
  [`https://linklock.titanhq.com/analyse?url=${encodeURIComponent(ZOOM)}&data=1`, ZOOM],
  [`[${MEET}](${MEET})`, MEET],
  ['https://urldefense.com/v3/__https://zoom.us.example.com/j/1__;!!a$', undefined],
  [`https://urldefense.example.com/v3/__${ZOOM}__;!!a$`, undefined],
])('the link behind %s', (notes, expected) => {
  expect(joinUrlOf({ notes })).toBe(expected);
});

test('other services are known by their meetings, and not by their other pages', () => {
  const meetings = [
    ...['meet.proton.me/join/id-A1#pwd-b2', 'join.gong.io/acme/ann.lee', 'go.chorus.ai/1234567890', 'doxy.me/drlee'],
    ...[
      'vc.feishu.cn/j/123',
      'app.cal.com/video/a1',
      'meet.livekit.io/rooms/a-b',
      'uni.zoom-x.de/j/1',
      'tuple.app/c/a',
    ],
  ].map((link) => `https://${link}`);
  expect(meetings.map((notes) => joinUrlOf({ notes }))).toEqual(meetings);
  const pages = ['doxy.me/pricing', 'vimeo.com/123', 'www.youtube.com/watch?v=a', 'discord.com/terms', 'cal.com/ann'];
  expect(joinUrlsOf({ notes: pages.map((link) => `https://${link}`).join(' ') })).toEqual([]);
});

test('the link with the passcode wins, but never for another meeting than the location has', () => {
  const [bare] = ZOOM.split('?');
  expect(joinUrlsOf({ location: bare, notes: `https://zoom.us/j/99999999999?pwd=old ${ZOOM}` })).toEqual([ZOOM]);
  expect(joinUrlsOf({ notes: `My room: https://zoom.us/my/ann\n${ZOOM}` })).toEqual([ZOOM]);
  expect(joinUrlsOf({ location: 'https://zoom.us/j/11111111111', notes: ZOOM })).toEqual([
    'https://zoom.us/j/11111111111',
  ]);
});

test('the service that the location names comes first, and the other is given too', () => {
  const notes = `${ZOOM} ${TEAMS}`;
  expect(joinUrlsOf({ notes })).toEqual([ZOOM, TEAMS]);
  expect(joinUrlsOf({ notes, location: 'Microsoft Teams-Besprechung' })).toEqual([TEAMS, ZOOM]);
  expect(joinUrlsOf({ url: TEAMS, location: `${ZOOM}; Microsoft Teams Meeting` })).toEqual([ZOOM, TEAMS]);
});

test('conference properties give the link, unless details are hidden', async () => {
  const server = await serve();
  const own = 'https://talk.example.org/call/a1';
  const events = [
    [
      'CONFERENCE;FEATURE=PHONE:tel:+15550100',
      'CONFERENCE;FEATURE=CHAT:https://chat.example.org/a',
      `CONFERENCE;VALUE=URI;FEATURE=AUDIO,VIDEO:${own}`,
    ],
    [`X-GOOGLE-CONFERENCE:${MEET}`, `DESCRIPTION:${ZOOM}`],
    [`X-MICROSOFT-SKYPETEAMSMEETINGURL:${TEAMS}`],
    ['CONFERENCE:javascript:alert(1)'],
  ].map((lines, hour) => vevent(`UID:${hour}`, `DTSTART:20270310T1${hour}0000Z`, lines));
  await server.call('calendar_events', { action: 'import', ics: calendar(...events) });
  const day = { startDate: '2027-03-10', endDate: '2027-03-10' };
  const links = (await server.all('calendar_events', day)).map(({ joinUrl, otherJoinUrls }) => [
    joinUrl,
    otherJoinUrls,
  ]);
  expect(links).toEqual([
    [own, undefined],
    [MEET, [ZOOM]],
    [TEAMS, undefined],
    [undefined, undefined],
  ]);
  const hidden = await serve({ env: { ...server.env, CALENDAR_ALLOW_DETAILS: '0' } });
  expect(JSON.stringify(await hidden.all('calendar_events', { ...day, detail: true }))).not.toContain('https:');
});
