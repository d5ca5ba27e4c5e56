/** Edits a Word file's XML so that the converter gives what a person sees in Word. */

/** The files in an archive, by their paths. */
export type Parts = Map<string, Buffer>;

const HEADER_OR_FOOTER = /^word\/(header|footer)\d*\.xml$/;
const COMMENT = /<w:comment\b([^<>]*)>(.*?)(?:<\/w:comment>|$)/gs;
const STYLE = /<w:style\b[^<>]*w:styleId="([^"]*)".*?(?:<\/w:style>|$)/gs;
/** A run of text up to its end, or up to a text box inside it, which has runs of its own. */
const RUN = /<w:r[ >].*?(?=<\/w:r>|<w:r[ >]|$)/gs;
const RUN_TEXT = /(<w:t(?: [^<>]*)?>)([^<]*)/g;
/** Marked as hidden, or at most two points high. Sizes are in half points. */
const HIDDEN = /<w:vanish\s*(w:val="(1|true|on)"\s*)?\/>|<w:sz w:val="[0-4]"/;
const CHECKBOX = /<w:sym [^<>]*w:char="(261[012])"[^<>]*\/>/g;

/** A letter has its bank details in the footer. */
function headersAndFooters(parts: Parts): string[] {
  const contents = [...parts].flatMap(([name, part]) =>
    HEADER_OR_FOOTER.test(name) ? (/<w:(?:hdr|ftr)\b[^<>]*>(.*)<\//s.exec(part.toString())?.[1] ?? []) : [],
  );
  return [...new Set(contents)];
}

function comments(xml = ''): string[] {
  return Array.from(xml.matchAll(COMMENT), ([, attributes = '', paragraphs]) => {
    const author = /w:author="([^"]*)"/.exec(attributes)?.[1] || 'someone';
    return `<w:p><w:r><w:t>Comment by ${author}:</w:t></w:r></w:p>${paragraphs}`;
  });
}

function hiddenStyles(xml = ''): Set<string | undefined> {
  return new Set([...xml.matchAll(STYLE)].flatMap(([style, id]) => (HIDDEN.test(style) ? [id] : [])));
}

function shownRun(run: string, hidden: Set<string | undefined>): string {
  // The look that a run had before a tracked change follows its present one.
  const [look = ''] = run.split('<w:rPrChange', 1);
  if (HIDDEN.test(look) || hidden.has(/<w:rStyle w:val="([^"]*)"/.exec(look)?.[1])) return run.replace(RUN_TEXT, '$1');
  // Without the mark, 10² would read as 102.
  if (look.includes('<w:vertAlign w:val="superscript"'))
    return run.replace(RUN_TEXT, (all, tag, text) => (/^[-−+]?\d/.test(text) ? `${tag}^${text}` : all));
  return run.replace(CHECKBOX, '<w:t>&#x$1;</w:t>');
}

/** The converter keeps hidden text, and skips headers, footers and comments, which are therefore added at the end. */
export function showAsWordDoes(parts: Parts): void {
  const xmlOf = (name: string): string | undefined => parts.get(`word/${name}.xml`)?.toString();
  const document = xmlOf('document');
  if (!document?.includes('</w:body>')) return;
  const added = [...headersAndFooters(parts), ...comments(xmlOf('comments'))].join('');
  const hidden = hiddenStyles(xmlOf('styles'));
  const shown = document.replace('</w:body>', (end) => added + end).replace(RUN, (run) => shownRun(run, hidden));
  parts.set('word/document.xml', Buffer.from(shown));
}
