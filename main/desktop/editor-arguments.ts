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

/** On Windows the program behind `code` is `Code.exe`, and the one behind `codium` is `VSCodium.exe`. */
function editorName(program: string): string {
  const name = program.toLowerCase().replace(/^.*[\\/]|\.(exe|cmd|bat)$/g, '');
  return name === 'vscodium' ? 'codium' : name;
}

/** Fills in `{file}` and `{line}`. A known editor is told the line even if the arguments have no place for it. */
export function editorArguments(program: string, given: string[], file: string, line?: number): string[] {
  const has = (placeholder: string) => given.some((argument) => argument.includes(placeholder));
  const atLine = has('{line}') ? undefined : KNOWN_EDITORS.get(editorName(program));
  return (has('{file}') ? given : [...given, '{file}']).flatMap((argument) => {
    if (argument === '{file}' && atLine && line) return atLine(file, line);
    return argument.replace(/\{file\}|\{line\}/g, (name) => (name === '{file}' ? file : String(line ?? 1)));
  });
}
