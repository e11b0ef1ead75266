import hljs from 'highlight.js/lib/common';

/** Each line as HTML in which all of the text is escaped, or nothing for a language that is not known. */
export function highlightLines(lines: string[], path: string): string[] | undefined {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!hljs.getLanguage(language)) return undefined;
  const open: string[] = [];
  // A comment or string can span lines, and each line must stand alone.
  return hljs
    .highlight(lines.join('\n'), { language, ignoreIllegals: true })
    .value.split('\n')
    .map((line) => {
      const start = open.join('');
      for (const [tag] of line.matchAll(/<\/?span[^>]*>/g)) {
        if (tag === '</span>') open.pop();
        else open.push(tag);
      }
      return start + line + '</span>'.repeat(open.length);
    });
}
