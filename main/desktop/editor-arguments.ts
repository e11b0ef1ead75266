import { basename } from 'node:path';

type AtLine = (file: string, line: number) => string[];

const withGoto: AtLine = (file, line) => ['-g', `${file}:${line}`];
const withColon: AtLine = (file, line) => [`${file}:${line}`];
const withPlus: AtLine = (file, line) => [`+${line}`, file];

/** In the order in which they are looked for, each with the way that it is told a line. */
export const KNOWN_EDITORS = new Map<string, AtLine>([
  ['code', withGoto],
  ['cursor', withGoto],
  ['zed', withColon],
  ['codium', withGoto],
  ['subl', withColon],
  ['gnome-text-editor', withPlus],
  ['kate', (file, line) => ['--line', String(line), file]],
  ['gedit', withPlus],
]);

/** Fills in `{file}` and `{line}`. A known editor is told the line even if the arguments have no place for it. */
export function editorArguments(program: string, given: string[], file: string, line?: number): string[] {
  const has = (placeholder: string) => given.some((argument) => argument.includes(placeholder));
  const atLine = has('{line}') ? undefined : KNOWN_EDITORS.get(basename(program, '.exe'));
  return (has('{file}') ? given : [...given, '{file}']).flatMap((argument) => {
    if (argument === '{file}' && atLine && line) return atLine(file, line);
    return argument.replace(/\{file\}|\{line\}/g, (name) => (name === '{file}' ? file : String(line ?? 1)));
  });
}
