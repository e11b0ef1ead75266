import MarkdownIt from 'markdown-it';
import type { Token } from './markdown';

// With HTML off, a tag such as `<details>` stays text, as it does in the panel.
const parser = new MarkdownIt({ html: false });

function wordsOf({ type, content, children, block }: Token): string {
  const words = children ? children.map(wordsOf).join('') : content;
  return block || type.endsWith('break') ? `${words} ` : words;
}

/** The words of some Markdown, on one line and without its marks. */
export const plainText = (markdown: string): string =>
  parser.parse(markdown, {}).map(wordsOf).join('').replace(/\s+/g, ' ').trim();
