/** The lines with which mail programs introduce a quoted message, in the common languages. */

export interface QuoteHeader {
  /** The index of the line after the header. */
  end: number;
  /** The text that names the quoted message's sender. */
  sender: string;
  /** The header is known only by its shape, which an itinerary or a form may have too. */
  isGuessed?: boolean;
}

const FROM =
  'from|von|de|da|van|från|fra|od|от|від|lähettäjä|kimden|feladó|de la|από|差出人|送信者|发件人|寄件者|寄件人|보낸 ?사람|מאת|من|dari|từ|จาก';
const OTHER_LABELS = [
  'sent|date|gesendet|datum|envoyé|enviado(?: el)?|enviada(?: em)?|fecha|inviato|data|verzonden|skickat|sendt|dato|wysłan[eo]|odesláno|отправлено|дата|надіслано|lähetetty|gönderildi|gönderilme|küldve|trimis|στάλθηκε|送信日時|日時|日付|发送时间|发送日期|日期|时间|寄件日期|傳送時間|보낸 ?날짜|날짜|נשלח|تم الإرسال|terkirim|đã gửi|ส่ง',
  'to|an|à|pour|para|a|aan|till|til|do|komu|кому|vastaanottaja|kime|címzett|către|προς|宛先|收件人|收件者|받는 ?사람|אל|إلى|kepada|đến|ถึง',
  'cc|bcc|kopie|copie à|kopia|kopi|kopio|dw|копия|抄送|副本|참조|reply-to|antwort an|importance|priorität|wichtigkeit|attachments',
  'subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|тема|aihe|konu|tárgy|subiect|θέμα|件名|主题|主旨|제목|נושא|الموضوع|subjek|chủ đề|เรื่อง',
].join('|');
/** Gmail's plain text has `*From:*` for a bold label, and NetEase puts the labels in a table. */
const LABELLED = new RegExp(String.raw`^(?:\*|\| )?(?:(${FROM})|${OTHER_LABELS})\s?[:：|]`, 'i');
const ANY_LABEL = /^\*?\p{L}[\p{L}\p{M} -]{0,24}[:：]/u;
/** Outlook names a mailing list or an assistant before the author. */
const ON_BEHALF_OF = /^.* (?:on behalf of|im auftrag von|de la part de|en nombre de|em nome de|per conto di|namens) /i;
/** Such as `________` and `-----Original Message-----`. */
const RULE = /^[-_=—]{2,}(?:[^-_=—]{1,40}[-_=—]{2,})?$/;
const WROTE =
  /wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisa|napsal|писал|пишет|yazdı|írta|έγραψε|書きました|のメール|写道|寫道|작성|כתב|كتب|pisze|geschreven|viết|쓴 글|^quoting |^zitat von |^citando /i;
const DATE = /(?:19|20)\d\d|\d[./-] ?\d\d?[./-] ?\d/;
const TIME = /\d[:.]\d\d/;
const ADDRESS = /[<(]\s?[^\s<>@]+@[^\s<>]+/;
const LONGEST_LINE = 300;
const MOST_BLOCK_LINES = 20;
/** Plain text is wrapped at about 72 characters, so a shorter line was not wrapped. */
const WRAPPED_LENGTH = 40;

/** A block of `From:`, `Sent:`, `To:` lines, as Outlook writes it, in which a long list of people may be wrapped. */
function blockAt(lines: string[], start: number): QuoteHeader | undefined {
  let [end, count] = [start, 0];
  let sender: string | undefined;
  for (let at = start; at < start + MOST_BLOCK_LINES && at < lines.length; at++) {
    const line = lines[at] ?? '';
    const label = LABELLED.exec(line);
    const isAfterGap = at === start || !lines[at - 1];
    if ((!label && isAfterGap) || (label?.[1] && sender)) break;
    if (!label) continue;
    if (label[1]) sender = line.slice(label[0].length).replace(ON_BEHALF_OF, '');
    [end, count] = [at + 1, count + 1];
  }
  return sender && count >= 3 ? { end, sender } : undefined;
}

/** Outlook's block in any other language: four or more labelled lines, with an address first and a time below it. */
function guessedBlockAt(lines: string[], start: number): QuoteHeader | undefined {
  const sender = lines[start] ?? '';
  if (!ANY_LABEL.test(sender) || !sender.includes('@')) return undefined;
  const following = [...lines.slice(start, start + MOST_BLOCK_LINES), ''];
  const count = following.findIndex((line) => !ANY_LABEL.test(line));
  const hasTime = following.slice(1, count).some((line) => DATE.test(line) && TIME.test(line));
  return count >= 4 && hasTime ? { end: start + count, sender, isGuessed: true } : undefined;
}

/** As in `On 2 Jan 2027, Ann <ann@example.com> wrote:`. With a date and an address, it may be in any language. */
function isAttribution(line = ''): boolean {
  if (line.length > LONGEST_LINE) return false;
  // Zoho and Android put the line between dashes, and GroupWise between `>>>`.
  if (/^-{3}.*-{3}$| >>>$/.test(line)) return WROTE.test(line) || ADDRESS.test(line);
  return /[:：]$/.test(line) && [WROTE, DATE, ADDRESS].filter((sign) => sign.test(line)).length >= 2;
}

function attributionAt(lines: string[], start: number): QuoteHeader | undefined {
  const [line = '', next = ''] = lines.slice(start, start + 2);
  if (isAttribution(line)) return { end: start + 1, sender: line };
  const isWrapped = line.length >= WRAPPED_LENGTH && DATE.test(line) && !DATE.test(next) && !lines[start - 1];
  return isWrapped && isAttribution(`${line} ${next}`) ? { end: start + 2, sender: `${line} ${next}` } : undefined;
}

/** The header that begins at a line, if one does. `lines` are trimmed, and without their `>` marks. */
export function quoteHeaderAt(lines: string[], start: number): QuoteHeader | undefined {
  const line = lines[start];
  if (!line) return undefined;
  const first = RULE.test(line) ? start + (lines[start + 1] ? 1 : 2) : start;
  const header = blockAt(lines, first) ?? guessedBlockAt(lines, first) ?? attributionAt(lines, first);
  // `---- Ann wrote ----` looks like a rule.
  return header ?? (first > start ? attributionAt(lines, start) : undefined);
}
