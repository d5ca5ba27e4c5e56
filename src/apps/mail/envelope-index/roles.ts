/**
 * The usual names of the mailboxes that have a role. Only scripting knows a role for certain, and a search must
 * neither start Mail nor need Automation.
 */
import { fold } from '../../../core/names.ts';
import type { Mailbox } from './mailboxes.ts';

const NAMES = {
  junk: `Junk, Junk Mail, Junk Email, Junk E-mail, Spam, Bulk, Bulk Mail, Junk-E-Mail, Spamverdacht, Unerwünscht,
    Indésirables, Courrier indésirable, Pourriel, Correo no deseado, No deseado, Posta indesiderata, Indesiderata,
    Ongewenste e-mail, Ongewenst, Lixo eletrônico, Lixo eletrónico, Skräppost, Uønsket post, Uønsket mail, Søppelpost,
    Roskaposti, Wiadomości-śmieci, Nevyžádaná pošta, Levélszemét, Gereksiz E-posta, Спам, Нежелательная почта,
    迷惑メール, 垃圾邮件, 垃圾郵件, 스팸함, 정크 메일`,
  trash: `Trash, Bin, Deleted, Deleted Messages, Deleted Items, Papierkorb, Gelöscht, Gelöschte Elemente,
    Gelöschte Objekte, Corbeille, Éléments supprimés, Papelera, Elementos eliminados, Cestino, Posta eliminata,
    Prullenbak, Prullenmand, Verwijderde items, Lixeira, Lixo, Itens Excluídos, Itens Eliminados, Papperskorg,
    Papperskorgen, Borttagna objekt, Papirkurv, Slettet post, Slettede elementer, Roskakori, Poistetut, Kosz,
    Elementy usunięte, Koš, Odstraněná pošta, Kuka, Çöp Kutusu, Silinmiş Öğeler, Корзина, Удаленные, Кошик, ゴミ箱,
    削除済みアイテム, 已删除邮件, 已删除, 废纸篓, 垃圾桶, 刪除的郵件, 휴지통, 지운 편지함`,
  sent: `Sent, Sent Mail, Sent Messages, Sent Items, Gesendet, Gesendete Elemente, Gesendete Objekte, Envoyés,
    Messages envoyés, Éléments envoyés, Enviados, Elementos enviados, Itens Enviados, E-mails enviados, Posta inviata,
    Inviata, Inviati, Verzonden, Verzonden items, Verzonden berichten, Skickat, Skickade objekt, Sendt, Sendt post,
    Sendte elementer, Lähetetyt, Wysłane, Elementy wysłane, Odeslaná pošta, Elküldött elemek, Gönderilmiş Postalar,
    Gönderilmiş Öğeler, Отправленные, Надіслані, 送信済み, 送信済みメール, 送信済みアイテム, 已发送, 已发送邮件, 已发邮件,
    寄件備份, 보낸편지함, 보낸 편지함`,
  drafts: `Drafts, Draft, Entwürfe, Brouillons, Borradores, Bozze, Concepten, Rascunhos, Utkast, Kladder, Luonnokset,
    Wersje robocze, Koncepty, Piszkozatok, Taslaklar, Черновики, Чернетки, 下書き, 草稿, 草稿箱, 임시보관함, 임시 보관함`,
};
export type NamedRole = keyof typeof NAMES;

/** Some servers keep every mailbox inside one of these. */
const PREFIX = /^(inbox|\[gmail\]|\[google mail\])$/i;

const roleByName = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.split(/,\s+/).map((name) => [fold(name), role as NamedRole])),
);
const known = new WeakMap<Mailbox, NamedRole | undefined>();

/** A mailbox inside `Trash` is trash too, but `Projects/Trash` is not. */
export function roleOf(mailbox: Mailbox): NamedRole | undefined {
  const [first = '', second = ''] = mailbox.segments;
  if (!known.has(mailbox)) known.set(mailbox, roleByName.get(fold(PREFIX.test(first) ? second : first)));
  return known.get(mailbox);
}

export function isJunkOrTrash(mailbox: Mailbox): boolean {
  return roleOf(mailbox) === 'junk' || roleOf(mailbox) === 'trash';
}
