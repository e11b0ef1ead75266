import hljs from 'highlight.js/lib/common';
import type { Colour } from './pieces';

/** The coloured stretches of each line. In a language that is not known there are none. */
export function highlightLines(lines: string[], path: string): Colour[][] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!hljs.getLanguage(language)) return [];
  const html = hljs.highlight(lines.join('\n'), { language, ignoreIllegals: true }).value;
  // A comment or string can span lines. Only places are taken from the HTML, so none of it reaches the page.
  const open: string[] = [];
  return html.split('\n').map((line) => {
    const colours: Colour[] = [];
    let from = 0;
    for (const [part, opened] of line.matchAll(/<span class="([^"]*)">|<\/span>|[^<]+/g)) {
      if (opened !== undefined) {
        open.push(opened);
      } else if (part === '</span>') {
        open.pop();
      } else {
        const to = from + part.replace(/&[^;]+;/g, '&').length;
        const name = open.at(-1);
        if (name) colours.push({ from, to, name });
        from = to;
      }
    }
    return colours;
  });
}
