import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessFailed } from '../../../text/refusal';
import { pathIn, type Scope, type Value } from './scope';

export interface ShellWrite {
  path: string;
  /** The file is written afresh, and not added to or edited. */
  isWhole: boolean;
  /** The file's new text, where the command shows it. */
  textAfter?: (before: string) => Value;
}

export function writesTo(names: Value[], scope: Scope, how: Omit<ShellWrite, 'path'>): ShellWrite[] {
  return names.flatMap((name) => pathIn(scope, name) ?? []).map((path) => ({ path, ...how }));
}

/** Sorts arguments into options, the values of the options that match `takesValue`, and operands. */
function sortArguments(args: Value[], takesValue?: RegExp) {
  const options: string[] = [];
  const values: Value[] = [];
  const operands: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    const argument = args[index];
    if (argument === '--') return { options, values, operands: [...operands, ...args.slice(index + 1)] };
    if (!argument?.startsWith('-')) {
      operands.push(argument);
      continue;
    }
    options.push(argument);
    if (takesValue?.test(argument)) {
      index++;
      values.push(args[index]);
    }
  }
  return { options, values, operands };
}

/** Follows only a substitution so plain that sed, Perl and JavaScript all read it alike. */
function substitute(script: Value, text: Value): Value {
  const plain = /^s([/|#])(\^?(?:[\w :"'-]|\.\*?)+\$?)\1([\w :"'.-]*)\1(g?)$/.exec(script ?? '');
  if (!plain || text === undefined) return undefined;
  const [, , pattern = '', replacement = '', flags] = plain;
  const expression = new RegExp(pattern, flags);
  return text
    .split('\n')
    .map((line) => line.replace(expression, replacement))
    .join('\n');
}

function editInPlace(files: Value[], scripts: Value[], scope: Scope): ShellWrite[] {
  const textAfter = (before: string) => scripts.reduce((text, script) => substitute(script, text), before);
  return writesTo(files, scope, { isWhole: false, textAfter });
}

function sed(args: Value[], scope: Scope): ShellWrite[] {
  // The sed of macOS takes an empty word after -i, for "no backup".
  const given = args.filter((argument) => argument !== '');
  const { options, values, operands } = sortArguments(given, /^(-[nErsuz]*[ef]|--expression|--file)$/);
  if (!options.some((option) => /^(-[nErsuz]*i|--in-place)/.test(option))) return [];
  const hasScriptOption = options.some((option) => /^(-[nErsuz]*[ef]|--expression|--file)/.test(option));
  if (hasScriptOption) return editInPlace(operands, values, scope);
  return editInPlace(operands.slice(1), operands.slice(0, 1), scope);
}

function perl(args: Value[], scope: Scope): ShellWrite[] {
  const { options, values, operands } = sortArguments(args, /^-[\dalnpw]*[eE]$/);
  const isInPlace = options.some((option) => /^-[\dalnpw]*i/.test(option));
  return isInPlace && values.length > 0 ? editInPlace(operands, values, scope) : [];
}

function tee(args: Value[], scope: Scope, input: Value): ShellWrite[] {
  const { options, operands } = sortArguments(args);
  const appends = options.some((option) => /^(-[ip]*a|--append)/.test(option));
  return writesTo(operands, scope, appends ? { isWhole: false } : { isWhole: true, textAfter: () => input });
}

/** Where `cp` or `mv` puts each file. Options beyond the everyday ones can change what the operands mean. */
function transfers(args: Value[], scope: Scope): { from: Value; to: string }[] {
  const { options, operands } = sortArguments(args);
  const target = pathIn(scope, operands.at(-1));
  if (target === undefined || !options.every((option) => /^-[afprRv]+$/.test(option))) return [];
  const isFolder = unlessFailed(() => statSync(target).isDirectory());
  return operands.slice(0, -1).flatMap((source) => {
    const from = pathIn(scope, source);
    if (!isFolder) return { from, to: target };
    return source === undefined ? [] : { from, to: join(target, basename(source)) };
  });
}

function copy(args: Value[], scope: Scope): ShellWrite[] {
  return transfers(args, scope).map(({ to }) => ({ path: to, isWhole: true }));
}

/** A file that is only renamed within its folder is no new file. */
function move(args: Value[], scope: Scope): ShellWrite[] {
  return transfers(args, scope).map(({ from, to }) => ({ path: to, isWhole: dirname(from ?? '') !== dirname(to) }));
}

function truncate(args: Value[], scope: Scope): ShellWrite[] {
  return writesTo(sortArguments(args, /^(-[rs]|--size|--reference)$/).operands, scope, { isWhole: false });
}

function dd(args: Value[], scope: Scope): ShellWrite[] {
  const outputs = args.map((argument) => /^of=(.+)/.exec(argument ?? '')?.[1]);
  return writesTo(outputs, scope, { isWhole: true });
}

/** The programs whose arguments show which files they write. `input` is their standard input, where it is known. */
export const WRITERS = new Map<string, (args: Value[], scope: Scope, input: Value) => ShellWrite[]>([
  ['sed', sed],
  ['gsed', sed],
  ['perl', perl],
  ['tee', tee],
  ['sponge', tee],
  ['cp', copy],
  ['mv', move],
  ['truncate', truncate],
  ['dd', dd],
]);

/** What a program prints, for the few where its arguments and input settle that. */
export function outputOf(program: Value, args: Value[], input: Value): Value {
  if (program === 'cat' && args.length === 0) return input;
  if (program === ':' || program === 'true') return '';
  const isPlain = args.every((argument) => argument !== undefined && !/^-[neE]+$|\\/.test(argument));
  return program === 'echo' && isPlain ? `${args.join(' ')}\n` : undefined;
}
