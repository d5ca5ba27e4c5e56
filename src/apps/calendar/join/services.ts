/** The services whose links join a call. Their other pages, such as help and dial-in, do not. */

export interface Service {
  /** Each includes its subdomains. */
  domains: string[];
  /** Matches the path, query and fragment of a meeting's link. */
  meeting: RegExp;
  /** How a location names the service in words, as in "Microsoft Teams Meeting". */
  name?: RegExp;
}

const ANY_PAGE = /^\/[^/?#]/;
/** A room is the one word after the host, as the service's own pages are. Those are left out by name. */
const ROOM =
  /^\/(?!(?:about|blog|contact|download|help|information|legal|login|pricing|privacy|signin|signup|support|terms)\b)[^/?#]+\/?(?:[?#]|$)/;

function service(domains: string, meeting: RegExp, name?: RegExp): Service {
  return { domains: domains.split(' '), meeting, name };
}

export const SERVICES: Service[] = [
  service('zoom.us zoom.com zoomgov.com zoom.com.cn zoom-x.de', /^\/(?:j|w|s|my|wc)\/./, /\bzoom\b/i),
  service(
    'meet.google.com',
    /^\/(?:(?:_meet\/)?[a-z]{3}-?[a-z]{4}-?[a-z]{3}\/?(?:[?#]|$)|(?:lookup|stream)\/.)/,
    /\b(?:google|hangouts) ?meet\b|\bgmeet\b|^meet$/i,
  ),
  service(
    'teams.microsoft.com teams.microsoft.us teams.live.com teams.cloud.microsoft teams.microsoftonline.cn',
    /^\/(?:l\/meetup-join|meet)\/./,
    /\bteams\b/i,
  ),
  service(
    'webex.com webex.com.cn',
    /^\/(?:meet\/.|join\/.|wbxmjs\/joinservice\/|[^?#]*\/[jgemw]\.php(?:[?#]|$))/,
    /\bwebex\b/i,
  ),
  service('facetime.apple.com', /^\/join/, /\bfacetime\b/i),
  service('meet.jit.si 8x8.vc', ANY_PAGE, /\bjitsi\b|\b8x8\b/i),
  service('meet.goto.com gotomeet.me', ANY_PAGE, /\bgoto ?meeting\b/i),
  service('gotomeeting.com gotowebinar.com', /^\/join\/./, /\bgoto ?(?:meeting|webinar)\b/i),
  service('v.ringcentral.com meetings.ringcentral.com', ANY_PAGE, /\bringcentral\b/i),
  service('join.skype.com meet.lync.com', ANY_PAGE, /\bskype\b/i),
  service('whereby.com', ROOM, /\bwhereby\b/i),
  service('chime.aws', /^\/(?:meetings\/)?\d/, /\bchime\b/i),
  service('app.slack.com', /^\/huddle\/./, /\bslack\b/i),
  service('meeting.tencent.com voovmeeting.com', /^\/(?:dm|s|p)\/./, /\bvoov\b|\btencent\b|腾讯会议/i),
  service('vc.larksuite.com vc.feishu.cn', /^\/j\/\d/, /\blark\b|\bfeishu\b|飞书/i),
  service('discord.com discordapp.com', /^\/(?:channels|invite|events)\/./, /\bdiscord\b/i),
  service('discord.gg', ANY_PAGE, /\bdiscord\b/i),
  service('meet.proton.me', /^\/join\/./, /\bproton\b/i),
  service('bluejeans.com', /^\/\d/, /\bbluejeans\b/i),
  service('zoho.com zoho.eu zoho.in zoho.com.au', /^\/(?:meetings\/.|(?:meeting\/)?join\?key=)/, /\bzoho\b/i),
  service('hangouts.google.com', /^\/(?:call|hangouts|group)\/./),
  service('workplace.com', /^\/(?:groupcall|meet)\/./),
  service('reclaim.ai', /^\/z\/./),
  service('zhumu.com pop.com telemost.yandex.ru', /^\/j\/\d/),
  service('meetings.vonage.com call.lifesizecloud.com meet.starleaf.com go.chorus.ai', /^\/\d/),
  service('bbcollab.com', /^\/(?:guest|invite|collab)\/./),
  service('vimeo.com', /^\/(?:event|showcase)\/\d/),
  service('youtube.com', /^\/live\/./),
  service('lu.ma luma.com', /^\/join\/./),
  service('app.cal.com', /^\/video\/./),
  service('livekit.io', /^\/rooms\/./),
  service('riverside.fm riverside.com', /^\/studio\/./),
  service('streamyard.com', /^\/(?:guest\/)?(?=[a-z]*\d)[a-z\d]{8,13}\/?(?:[?#]|$)/),
  service('app.gather.town app.venue.live', /^\/app\/./),
  service('app.livestorm.co app.livestorm.com', /^\/p\/./),
  service('app.teemyco.com', /^\/room\/./),
  service('go.userzoom.com', /^\/participate\/./),
  service('tuple.app', /^\/c\/./),
  service('around.co', /^\/r\/./),
  service('vowel.com', /^\/#\/g\/./),
  service('preply.com', /^\/(?:[a-z]{2}\/)?(?:chat|classroom)[/-]./),
  service('vsee.com', /^\/[cu]\/./),
  service('zm.page', /^\//),
  ...['doxy.me', 'join.me', 'uberconference.com', 'demodesk.com', 'jam.systems'].map((domain) => service(domain, ROOM)),
  ...[
    ...['join.gong.io', 'event.demio.com', 'go.teamviewer.com', 'go.blizz.com', 'join.coscreen.co', 'meet.pumble.com'],
    ...['meetings.dialpad.com', 'meetings.conf.meetecho.com', 'conference.istesuit.com', 'venues.vimeo.com'],
    ...['duo.app.goo.gl', 'app.ovice.com', 'ovice.in', 'kmeet.infomaniak.com'],
  ].map((domain) => service(domain, ANY_PAGE)),
];
