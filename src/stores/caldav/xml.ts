/** WebDAV's XML. A name is written with our own prefix, as in `d:href`, whatever prefix the server chose. */
import { SaxesParser } from 'saxes';
import { BadReply } from './http.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, { value: string } | undefined>;
  text: string;
  children: XmlElement[];
}

const NAMESPACES = {
  d: 'DAV:',
  c: 'urn:ietf:params:xml:ns:caldav',
  s: 'http://calendarserver.org/ns/',
  a: 'http://apple.com/ns/ical/',
  sabre: 'http://sabredav.org/ns',
};
const PREFIXES = new Map(Object.entries(NAMESPACES).map(([prefix, uri]) => [uri, prefix]));
const DECLARATIONS = [...PREFIXES].map(([uri, prefix]) => ` xmlns:${prefix}="${uri}"`).join('');

export function escapeXml(text: string): string {
  return text.replace(/[<>&\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function tag(name: string, ...content: string[]): string {
  return `<${name}>${content.join('')}</${name}>`;
}

export function properties(...names: string[]): string {
  return tag('d:prop', ...names.map((name) => `<${name}/>`));
}

export function xmlDocument(name: string, ...content: string[]): string {
  return `<?xml version="1.0" encoding="utf-8"?><${name}${DECLARATIONS}>${content.join('')}</${name}>`;
}

export function refuseWebPage(body: Buffer): void {
  if (/^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)/i.test(body.toString('utf8', 0, 500)))
    throw new BadReply('is a web page, such as a sign-in page or a proxy gives');
}

/** Parses strictly, so that a reply which was cut short is never taken for a shorter list. */
export function parseXml(body: Buffer): XmlElement {
  refuseWebPage(body);
  const top: XmlElement = { name: '', attributes: {}, text: '', children: [] };
  const open = [top];
  const parser = new SaxesParser({ xmlns: true, position: false });
  const addText = (text: string): void => {
    (open.at(-1) ?? top).text += text;
  };
  parser.on('opentag', ({ uri, local, attributes }) => {
    const element = { name: `${PREFIXES.get(uri)}:${local}`, attributes, text: '', children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  try {
    parser.write(body.toString()).close();
  } catch {
    throw new BadReply('is not well-formed XML');
  }
  return top.children[0] ?? top;
}

export function childrenOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function childOf(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}
