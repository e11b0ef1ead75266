import MarkdownIt from 'markdown-it';

/** A CommonMark parser that finds blocks and their lines, and spends no time on what is inside a line. */
export function newBlockParser(options: { maxNesting?: number } = {}) {
  const parser = new MarkdownIt('commonmark', options);
  parser.core.ruler.enableOnly(['normalize', 'block']);
  return parser;
}

export type Token = ReturnType<ReturnType<typeof newBlockParser>['parse']>[number];

export const opensComment = (line: string): boolean => /^\s*<!--/.test(line);

/** For parsing only. A line that starts with a tag, such as `<details>`, would hide all down to the next blank line. */
export const maskTag = (line: string): string => line.replace(/^(\s*)</, '$1\\<');
