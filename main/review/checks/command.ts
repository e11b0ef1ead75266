// Finds the checks in a shell command, and what the command's exit code says of them.
import { type AndOr, type Command, forEachChild, parse, type Pipeline, type Statement, type SyntaxNode } from 'unbash';
import { fingerprint } from '../../fs/digest';
import { oneLine, shorten } from '../../text/text';
import type { Check } from '../types';
import { OMITTED, redact } from './redact';
import { programOf, recognise } from './tools';

const SHOWN_CHARACTERS = 300;
/** These hardly ever fail, so a failure beside one of them is the check's. */
const RELIABLE = ['cd', 'echo', 'printf', 'true', ':', 'tail', 'tee', 'cat'];
/** The arguments of other programs are no part of a check, and are not kept. */
const SHOWN_WHOLE = ['cd', 'exit', 'tail', 'head', 'tee', 'grep', 'wc'];
const KINDS_BY_WEIGHT: Check['kind'][] = ['test', 'types', 'lint', 'build'];

/** One statement that runs a check, or several that share an exit code, as in `npm run lint && npm test`. */
export interface FoundCheck extends Pick<Check, 'command' | 'name' | 'kind'> {
  /** A fingerprint for each program that it runs, which is the same however its output is passed on. */
  parts: string[];
  /** Whether an exit code of zero shows that it passed, and whether any other shows that it failed. */
  showsPass: boolean;
  showsFailure: boolean;
}

/** What is known of one piece of a command. */
interface Piece extends Pick<FoundCheck, 'showsPass' | 'showsFailure'> {
  text: string;
  programs: { kind: Check['kind']; name: string; key: string; end: number }[];
  isReliable?: boolean;
}

const HIDDEN = { showsPass: false, showsFailure: false };
const hasCheck = ({ programs }: Piece) => programs.length > 0;

function joined(pieces: Piece[], operators: readonly string[]): Piece {
  const text = pieces.map((piece, index) => (index > 0 ? ` ${operators[index - 1]} ${piece.text}` : piece.text));
  return { text: text.join(''), programs: pieces.flatMap(({ programs }) => programs), ...HIDDEN };
}

/** For pieces that succeed together only if each of them does. */
function allMustSucceed(pieces: Piece[]): Pick<Piece, 'showsPass' | 'showsFailure'> {
  return {
    showsPass: pieces.filter(hasCheck).every(({ showsPass }) => showsPass),
    showsFailure: pieces.every((piece) => (hasCheck(piece) ? piece.showsFailure : piece.isReliable)),
  };
}

class CommandReader {
  #hasPipefail = false;
  /** An `exit 0` or a trap has been passed, so the exit code may be theirs. */
  #mayHaveLeft = false;
  #folder = '';

  /** A piece for each statement. The exit code is that of the last one. */
  statements(statements: readonly Statement[]): Piece[] {
    return statements.map((statement, index) => {
      const piece = this.#read(statement.command);
      if (statement.background) return { ...piece, ...HIDDEN, text: `${piece.text} &` };
      return index < statements.length - 1 || this.#mayHaveLeft ? { ...piece, ...HIDDEN } : piece;
    });
  }

  #read(node: SyntaxNode): Piece {
    switch (node.type) {
      case 'Command':
        return this.#command(node);
      case 'AndOr':
        return this.#chain(node);
      case 'Pipeline':
        return this.#pipeline(node);
      case 'Redirected':
        return this.#read(node.command);
      case 'Subshell':
      case 'BraceGroup':
        return this.#group(node.body.commands);
      case 'Function':
        return { text: OMITTED, programs: [], ...HIDDEN };
      default:
        return this.#within(node);
    }
  }

  /** The checks in a loop, a condition or a substitution, whose outcome nothing shows. */
  #within(node: SyntaxNode): Piece {
    const pieces: Piece[] = [];
    forEachChild(node, (child) => void pieces.push(this.#read(child)));
    const checks = pieces.filter(hasCheck);
    const text = checks.map((piece) => piece.text).join('; ') || OMITTED;
    return { text, programs: checks.flatMap(({ programs }) => programs), ...HIDDEN };
  }

  #group(statements: readonly Statement[]): Piece {
    const pieces = this.statements(statements);
    const checks = pieces.filter(hasCheck);
    const text = `(${pieces.map((piece) => piece.text).join('; ')})`;
    return { text, programs: checks.flatMap(({ programs }) => programs), ...allMustSucceed(checks) };
  }

  #chain({ commands, operators }: AndOr): Piece {
    const pieces = commands.map((command) => this.#read(command));
    const whole = joined(pieces, operators);
    const keepsFailure = operators.at(-1) === '||' && /^exit( [1-9]\d*)?$/.test(pieces.at(-1)?.text ?? '');
    const end = keepsFailure ? pieces.length - 1 : pieces.length;
    // If something fails before the first check, the check has not passed either.
    const first = pieces.findIndex(hasCheck);
    if (operators.slice(Math.max(0, first - 1), end - 1).includes('||')) return whole;
    return { ...whole, ...allMustSucceed(pieces.slice(first, end)) };
  }

  #pipeline({ commands, operators, prefixes, end }: Pipeline): Piece {
    const pieces = commands.map((command) => this.#read(command));
    const { text, programs } = joined(pieces, operators);
    const whole = { text, programs: programs.map((program) => ({ ...program, end })), ...HIDDEN };
    if (prefixes.some(({ type }) => type === 'Negation')) return { ...whole, text: `! ${text}` };
    if (this.#hasPipefail) return { ...whole, ...allMustSucceed(pieces) };
    return pieces.slice(0, -1).some(hasCheck) ? whole : { ...whole, ...allMustSucceed(pieces.slice(-1)) };
  }

  #followShell(program: string, args: string[]): void {
    if (program === 'cd') this.#folder = args.join(' ');
    if (program === 'set' && args.includes('pipefail')) this.#hasPipefail = !args.includes('+o');
    if (program === 'trap' || (program === 'exit' && args[0] === '0')) this.#mayHaveLeft = true;
  }

  #command(command: Command): Piece {
    const words = [...(command.name ? [command.name] : []), ...command.args];
    const values = words.map((word) => (word.type === 'Word' ? word.value : word.text));
    const [first = '', ...args] = values;
    const program = programOf(first);
    this.#followShell(program, args);

    const flag = args.findIndex((word) => /^-[elux]*c$/.test(word));
    if (/^(ba|da|z)?sh$/.test(program) && flag >= 0) {
      const inner = new CommandReader();
      inner.#hasPipefail = args.includes('pipefail');
      const piece = inner.#group(statementsOf(args[flag + 1] ?? ''));
      return { ...piece, programs: piece.programs.map((each) => ({ ...each, end: command.end })) };
    }

    const settings = command.prefix.flatMap((part) => (part.type === 'Assignment' ? part.text : []));
    const text = redact([...settings, ...words.map((word) => word.text)]).join(' ');
    const found = recognise(values);
    if (found) {
      const hasMore = values.at(-1)?.endsWith(found.name.split(' ').at(-1) ?? '') !== true;
      const name = redact(found.name.split(' ')).join(' ') + (hasMore ? ` ${OMITTED}` : '');
      const key = fingerprint(`${this.#folder}\n${values.join(' ')}`);
      const programs = [{ kind: found.kind, name, key, end: command.end }];
      return { text, programs, showsPass: true, showsFailure: true };
    }
    const inside = this.#within(command);
    if (hasCheck(inside)) return inside;
    const brief = args.length > 0 || !program ? `${program} ${OMITTED}`.trim() : program;
    const isReliable = RELIABLE.includes(program);
    return { text: SHOWN_WHOLE.includes(program) ? text : brief, programs: [], ...HIDDEN, isReliable };
  }
}

/** The parser guesses at what it cannot read, and the shell would not have run it. */
function statementsOf(source: string): readonly Statement[] {
  const script = parse(source);
  return script.errors?.length ? [] : script.commands;
}

/** `rest` is what the command goes on to do after the check, as a command of its own. */
export function checksIn(source: string): (FoundCheck & { rest: string })[] {
  const pieces = new CommandReader().statements(statementsOf(source)).filter(hasCheck);
  return pieces.map(({ text, programs, showsPass, showsFailure }) => ({
    command: shorten(oneLine(text), SHOWN_CHARACTERS),
    name: shorten(programs.map(({ name }) => name).join(' && '), SHOWN_CHARACTERS),
    kind: KINDS_BY_WEIGHT.find((kind) => programs.some((program) => program.kind === kind)) ?? 'test',
    parts: programs.map(({ key }) => key),
    showsPass,
    showsFailure,
    rest: `: ${source.slice(programs.at(-1)?.end)}`,
  }));
}
