import { basename } from 'node:path';
import {
  type AndOr,
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { outputOf, type ShellWrite, WRITERS, writesTo } from './programs';
import { copyOf, forgetAll, keepCommon, pathIn, type Scope, setVariable, type Value, valueOf } from './scope';

/** These run the rest of their arguments as a command, in the same folder. */
const WRAPPERS = ['command', 'builtin', 'exec', 'env', 'nohup', 'nice', 'sudo'];
const SHELLS = ['sh', 'bash', 'dash', 'zsh'];
/** After one of these, the folder and the variables could be anything. */
const UNPREDICTABLE = ['source', '.', 'eval', 'popd', 'read', 'unset', 'mapfile', 'readarray'];

function assign({ name, value, append, index }: Assignment, scope: Scope): void {
  const isPlain = value.type === 'Word' && !append && !index;
  setVariable(scope, name, isPlain ? valueOf(value, scope) : undefined);
}

/** The text of a here-document that has nothing to expand. */
function inputOf(redirects: readonly Redirection[]): Value {
  const last = redirects.findLast(({ operator }) => operator.startsWith('<'));
  if (last?.type !== 'HereDoc' || last.operator !== '<<') return undefined;
  return last.delimiter?.quoted || !/[$`\\]/.test(last.body.text) ? last.body.text : undefined;
}

function changeFolder(args: Value[], scope: Scope): void {
  const [target, ...rest] = args[0] === '--' ? args.slice(1) : args;
  const isPlain = rest.length === 0 && !/^[-+]/.test(target ?? '');
  scope.cwd = isPlain ? pathIn(scope, target) : undefined;
}

/** Goes through a script in the order in which it would run, and collects the files that it writes. */
class ScriptReader {
  readonly writes: ShellWrite[] = [];
  readonly #functions = new Set<string>();

  constructor(private readonly writers: typeof WRITERS) {}

  read(source: string, scope: Scope): void {
    this.#visit(parse(source), scope);
  }

  #visit(node: SyntaxNode, scope: Scope): void {
    switch (node.type) {
      case 'Script':
        // The parser guesses at what it cannot read, and a guess is no ground for a refusal.
        if (!node.errors?.length) this.#visitChildren(node, scope);
        return;
      case 'Statement':
        return this.#visit(node.command, node.background ? copyOf(scope) : scope);
      case 'AndOr':
        return this.#visitChain(node, scope);
      case 'Command':
        return this.#visitCommand(node, scope);
      case 'Redirected':
        this.#redirect(node.redirects, scope, undefined);
        return this.#visit(node.command, scope);
      case 'Function':
        this.#functions.add(node.name.value);
        return;
      case 'Subshell':
      case 'Coproc':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.#visitChildren(node, copyOf(scope));
      case 'For':
      case 'Select':
        setVariable(scope, node.name.value, undefined);
        return this.#visitBranches(node, scope);
      case 'Pipeline':
      case 'If':
      case 'Elif':
      case 'Case':
      case 'While':
      case 'ArithmeticFor':
        return this.#visitBranches(node, scope);
      default:
        return this.#visitChildren(node, scope);
    }
  }

  #visitChildren(node: SyntaxNode, scope: Scope): void {
    forEachChild(node, (child) => this.#visit(child, scope));
  }

  /** For parts that may not run, or may run in a shell of their own: what one of them changes is unknown after it. */
  #visitBranches(node: SyntaxNode, scope: Scope): void {
    forEachChild(node, (child) => {
      const branch = copyOf(scope);
      this.#visit(child, branch);
      keepCommon(scope, branch);
    });
  }

  /** In `a && b || c`, b runs after a succeeded, c after either failed, and the chain can end after any of them. */
  #visitChain({ commands: [first, ...rest], operators }: AndOr, scope: Scope): void {
    const afterFailure = copyOf(scope);
    if (first) this.#visit(first, scope);
    keepCommon(afterFailure, scope);
    let afterSuccess = copyOf(scope);
    for (const [index, command] of rest.entries()) {
      const isFallback = operators[index] === '||';
      const branch = isFallback ? copyOf(afterFailure) : afterSuccess;
      this.#visit(command, branch);
      // Nothing runs after the `exit` in `cd folder || exit`, so the folder stays known.
      if (command.type === 'Command' && command.name?.value === 'exit') continue;
      keepCommon(scope, branch);
      keepCommon(afterFailure, branch);
      if (isFallback) afterSuccess = copyOf(scope);
    }
  }

  #redirect(redirects: readonly Redirection[], scope: Scope, output: Value): void {
    for (const redirect of redirects) {
      if (redirect.type !== 'Redirect' || !redirect.target) continue;
      const names = [valueOf(redirect.target, scope)];
      const textAfter = () => (redirect.descriptor ? undefined : output);
      if (['>', '>|', '&>'].includes(redirect.operator)) {
        this.writes.push(...writesTo(names, scope, { isWhole: true, textAfter }));
      } else if (['>>', '&>>'].includes(redirect.operator)) {
        this.writes.push(...writesTo(names, scope, { isWhole: false }));
      }
    }
  }

  #visitCommand(command: Command, scope: Scope): void {
    // Substitutions in its words run first.
    this.#visitChildren(command, scope);
    const words = [...(command.name ? [command.name] : []), ...command.args];
    const values = words.map((word) => (word.type === 'Word' ? valueOf(word, scope) : undefined));
    const start = values.findIndex((value) => !WRAPPERS.includes(value ?? ''));
    const [name, ...args] = values.slice(start);
    const program = name && basename(name);
    const input = inputOf(command.redirects);
    this.#redirect(command.redirects, scope, command.name ? outputOf(program, args, input) : '');

    // An assignment in front of a program holds for that program alone.
    const environment = command.name ? copyOf(scope) : scope;
    for (const part of command.prefix) if (part.type === 'Assignment') assign(part, environment);
    for (const part of command.args) if (part.type === 'Assignment') assign(part, scope);
    if (!command.name) return;

    if (program === undefined || UNPREDICTABLE.includes(program) || this.#functions.has(program)) forgetAll(scope);
    else if (program === 'cd' || program === 'pushd') changeFolder(args, scope);
    else if (SHELLS.includes(program)) this.#readInnerShell(args, input, environment);
    else this.writes.push(...(this.writers.get(program)?.(args, scope, input) ?? []));
  }

  #readInnerShell(args: Value[], input: Value, { cwd, variables }: Scope): void {
    const flag = args.findIndex((argument) => !/^-[elux]+$/.test(argument ?? ''));
    const given = /^-[elux]*c[elux]*$/.test(args[flag] ?? '') ? args[flag + 1] : undefined;
    const script = flag < 0 ? input : given;
    if (script !== undefined) this.read(script, newScope(cwd, variables.get('HOME')));
  }
}

function newScope(cwd: Value, home: Value): Scope {
  const scope: Scope = { cwd, variables: new Map() };
  setVariable(scope, 'HOME', home);
  return scope;
}

/** The files that a bash command plainly writes. One whose name only running the command would tell is left out. */
export function shellWrites(command: string, cwd: string, home: string | undefined, writers = WRITERS): ShellWrite[] {
  const reader = new ScriptReader(writers);
  reader.read(command, newScope(cwd, home));
  return reader.writes;
}
