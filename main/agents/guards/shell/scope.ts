import { isAbsolute, resolve } from 'node:path';
import type { Word, WordPart } from 'unbash';

/** What is known for certain at one point of a script. Whatever is missing here could be anything. */
export interface Scope {
  cwd: string | undefined;
  variables: Map<string, string>;
}

/** The text of a word once the shell has expanded it, or undefined if only running it would tell. */
export type Value = string | undefined;

export const copyOf = ({ cwd, variables }: Scope): Scope => ({ cwd, variables: new Map(variables) });

export function setVariable({ variables }: Scope, name: string, value: Value): void {
  if (value === undefined) variables.delete(name);
  else variables.set(name, value);
}

export function forgetAll(scope: Scope): void {
  scope.cwd = undefined;
  scope.variables.clear();
}

/** For when either of two paths may have been taken: keeps only what both agree on. */
export function keepCommon(scope: Scope, other: Scope): void {
  if (scope.cwd !== other.cwd) scope.cwd = undefined;
  for (const [name, value] of scope.variables) {
    if (other.variables.get(name) !== value) scope.variables.delete(name);
  }
}

export function pathIn({ cwd }: Scope, name: Value): Value {
  if (!name) return undefined;
  if (isAbsolute(name)) return resolve(name);
  return cwd === undefined ? undefined : resolve(cwd, name);
}

function variable(scope: Scope, name: string, isQuoted: boolean): Value {
  const value = name === 'PWD' ? scope.cwd : scope.variables.get(name);
  // Outside quotes, the shell would split such a value or match it against file names.
  return !isQuoted && /[\s*?[]/.test(value ?? '') ? undefined : value;
}

const joined = (values: Value[]): Value => (values.includes(undefined) ? undefined : values.join(''));

function partValue(part: WordPart, scope: Scope, isQuoted: boolean): Value {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
      return joined(part.parts.map((child) => partValue(child, scope, true)));
    case 'SimpleExpansion':
      return variable(scope, part.text.slice(1), isQuoted);
    case 'ParameterExpansion':
      return part.text === `\${${part.parameter}}` ? variable(scope, part.parameter, isQuoted) : undefined;
    default:
      return undefined;
  }
}

export function valueOf(word: Word, scope: Scope): Value {
  const value = word.parts ? joined(word.parts.map((part) => partValue(part, scope, false))) : word.value;
  if (!word.text.startsWith('~')) return value;
  return /^~(\/|$)/.test(word.text) ? joined([scope.variables.get('HOME'), value?.slice(1)]) : undefined;
}
