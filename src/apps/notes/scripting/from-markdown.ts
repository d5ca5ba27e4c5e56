/** Markdown as HTML that Notes takes. Only the tags named here are ever made, so nothing in it can load or run. */
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { escapeHtml, keepingSpaces, linesAsHtml } from './html.ts';

const LINK = /^(https?|mailto|tel|message|notes):/i;
const EMPHASIS = { strong: 'b', em: 'i', del: 'strike' };
const SMALLEST_HEADING = 3;

function inline(tokens: Token[] = []): string {
  return (tokens as MarkedToken[])
    .map((token): string => {
      switch (token.type) {
        case 'strong':
        case 'em':
        case 'del':
          return `<${EMPHASIS[token.type]}>${inline(token.tokens)}</${EMPHASIS[token.type]}>`;
        // A picture would be fetched, so it becomes a link to itself.
        case 'image':
        case 'link':
          if (!LINK.test(token.href)) return escapeHtml(token.raw);
          return `<a href="${escapeHtml(token.href)}">${inline(token.tokens) || escapeHtml(token.href)}</a>`;
        case 'br':
          return '<br>';
        case 'text':
        case 'paragraph':
          return token.tokens ? inline(token.tokens) : escapeHtml(token.text);
        case 'escape':
        case 'codespan':
          return escapeHtml(token.text);
        default:
          return escapeHtml(token.raw);
      }
    })
    .join('')
    .replaceAll('\n', '<br>');
}

function list({ ordered, items }: Tokens.List): string {
  const rows = items.map(({ tokens }) => {
    const parts = (tokens as MarkedToken[]).filter(({ type }) => type !== 'space');
    const own = inline(parts.filter(({ type }) => type !== 'list'));
    return `<li>${own}</li>${parts.map((part) => (part.type === 'list' ? list(part) : '')).join('')}`;
  });
  return ordered ? `<ol>${rows.join('')}</ol>` : `<ul>${rows.join('')}</ul>`;
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case 'heading': {
      const tag = `h${Math.min(token.depth, SMALLEST_HEADING)}`;
      return `<div><${tag}>${inline(token.tokens)}</${tag}></div>`;
    }
    case 'paragraph':
      return `<div>${inline(token.tokens)}</div>`;
    case 'list':
      return list(token);
    case 'space':
      return token.raw.split('\n').length > 2 ? '<div><br></div>' : '';
    case 'def':
      return '';
    default:
      return linesAsHtml(token.type === 'code' ? token.text : token.raw.trimEnd());
  }
}

/** What Notes cannot be given by script, such as a table, a quote or a tick, stays as it was typed. */
export function markdownAsHtml(markdown: string): string {
  const tokens = new Lexer({ gfm: true, breaks: true }).lex(markdown) as MarkedToken[];
  return keepingSpaces(tokens.map(block).join(''));
}
