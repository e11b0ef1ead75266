import { type ShellWrite, writesTo } from '../shell/programs';
import { copyOf, forgetAll, keepCommon, pathIn, type Scope, setVariable, type Value } from '../shell/scope';
import { type Argument, CMDLETS, pathArgument, type PowerShellWriter } from './cmdlets';
import { type Token, tokensOf, valueOf } from './tokens';

const CHANGES_FOLDER = ['cd', 'chdir', 'sl', 'set-location', 'pushd', 'push-location'];
/** After one of these, the folder and the variables could be anything. */
const UNPREDICTABLE = ['.', 'popd', 'pop-location', 'iex', 'invoke-expression', 'set-variable', 'foreach', 'for'];
const PRINTS = ['echo', 'write-output'];
const SEPARATORS = ['\n', ';', '&&', '||', '|'];

/** Stands for what is in brackets, whose value only running it would tell. */
const UNKNOWN: Token = { kind: 'word', quote: 'mixed', text: '' };

const bareText = (token: Token | undefined) => (token?.kind === 'word' && token.quote === 'none' ? token.text : '');

function argumentOf(token: Token, scope: Scope): Argument {
  const name = /^-([a-z]+)$/i.exec(bareText(token))?.[1]?.toLowerCase();
  return { name, value: valueOf(token, scope.variables) };
}

/** Goes through a script in the order in which it would run, and collects the files that it writes. */
class ScriptReader {
  readonly writes: ShellWrite[] = [];
  readonly #tokens: Token[];
  readonly #writers: Map<string, PowerShellWriter>;
  #next = 0;

  constructor(tokens: Token[], writers: Map<string, PowerShellWriter>) {
    this.#writers = writers;
    this.#tokens = tokens;
  }

  /** Reads up to the bracket that closes this block, or to the end. */
  readBlock(scope: Scope): void {
    let command: Token[] = [];
    let input: Value;
    for (let token = this.#take(); token; token = this.#take()) {
      const operator = token.kind === 'operator' ? token.text : '';
      if (operator === ')' || operator === '}') break;
      if (/[({]$/.test(operator)) {
        this.#readInner(scope, command);
        command.push(UNKNOWN);
      } else if (!SEPARATORS.includes(operator)) {
        command.push(token);
      } else if (command.length > 0) {
        const output = this.#run(command, scope, input);
        input = operator === '|' ? output : undefined;
        command = [];
      }
    }
    this.#run(command, scope, input);
  }

  #take(): Token | undefined {
    this.#next++;
    return this.#tokens[this.#next - 1];
  }

  /** It may not run, so what it changes is unknown after it. One that is only being given a name writes nothing. */
  #readInner(scope: Scope, [first, second]: Token[]): void {
    const isBody = this.#tokens[this.#next - 1]?.text === '{';
    const isKeptForLater = isBody && (bareText(first).toLowerCase() === 'function' || bareText(second) === '=');
    const count = this.writes.length;
    const branch = copyOf(scope);
    if (UNPREDICTABLE.includes(bareText(first).toLowerCase())) branch.variables.clear();
    this.readBlock(branch);
    keepCommon(scope, branch);
    if (isKeptForLater) this.writes.length = count;
  }

  /** Returns what the command prints, where that is known. */
  #run(command: Token[], scope: Scope, input: Value): Value {
    const redirectAt = command.findIndex((token) => token.kind === 'operator' && token.text.includes('>'));
    const words = redirectAt < 0 ? command : command.slice(0, redirectAt);
    const output = this.#runWords(words, scope, input);
    for (const [index, { kind, text }] of command.entries()) {
      if (kind !== 'operator' || !text.endsWith('>')) continue;
      const path = pathArgument([{ value: valueOf(command[index + 1], scope.variables) }]);
      const textAfter = () => (text === '>' ? output : undefined);
      this.writes.push(...writesTo([path], scope, { isWhole: !text.endsWith('>>'), textAfter }));
    }
    return output;
  }

  #runWords([first, ...rest]: Token[], scope: Scope, input: Value): Value {
    const name = bareText(first).toLowerCase();
    const args = rest.map((token) => argumentOf(token, scope));
    const variable = /^\$([\w:]+)/.exec(name)?.[1];
    if (variable && [first, rest[0]].some((token) => bareText(token).includes('='))) {
      const isPlain = bareText(rest[0]) === '=' && rest.length === 2 && bareText(rest[1]) === '';
      setVariable(scope, variable, isPlain ? args[1]?.value : undefined);
      return undefined;
    }
    if (name === '' || variable) return rest.length === 0 ? valueOf(first, scope.variables) : undefined;
    if (PRINTS.includes(name)) return rest.length === 1 ? args[0]?.value : undefined;
    if (UNPREDICTABLE.includes(name)) forgetAll(scope);
    else if (CHANGES_FOLDER.includes(name)) scope.cwd = pathIn(scope, pathArgument(args));
    else this.writes.push(...(this.#writers.get(name)?.(args, scope, input) ?? []));
    return undefined;
  }
}

/** The files that a PowerShell command plainly writes. One whose name only running the command would tell is left out. */
export function powerShellWrites(command: string, cwd: string, writers = CMDLETS): ShellWrite[] {
  // A guess at what cannot be read is no ground for a refusal.
  const reader = new ScriptReader(tokensOf(command) ?? [], writers);
  reader.readBlock({ cwd, variables: new Map() });
  return reader.writes;
}
