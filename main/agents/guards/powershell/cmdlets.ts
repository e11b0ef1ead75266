import { type ShellWrite, WRITERS, writesTo } from '../shell/programs';
import type { Scope, Value } from '../shell/scope';

/** One argument. `name` is set for one like `-Path`, in lower case and without the dash. */
export interface Argument {
  name?: string;
  value: Value;
}

const SWITCHES = ['append', 'force', 'nonewline', 'noclobber', 'passthru', 'recurse', 'verbose', 'asbytestream'];
const PATH_NAMES = ['path', 'literalpath', 'filepath', 'lp'];

/** The arguments of a cmdlet. A name may be cut short, and what is not named is taken by its position. */
class Parameters {
  readonly #named = new Map<string, Value>();
  readonly #positional: Value[] = [];

  constructor(args: Argument[]) {
    for (let index = 0; index < args.length; index++) {
      const { name, value } = args[index] ?? {};
      if (name === undefined) {
        this.#positional.push(value);
      } else if (SWITCHES.some((each) => each.startsWith(name))) {
        this.#named.set(name, '');
      } else {
        index++;
        this.#named.set(name, args[index]?.value);
      }
    }
  }

  #nameAmong(names: string[]): string | undefined {
    return [...this.#named.keys()].find((given) => names.some((name) => name.startsWith(given)));
  }

  has(name: string): boolean {
    return this.#nameAmong([name]) !== undefined;
  }

  /** The named value, else the next that has no name, else `otherwise`. */
  take(names: string[], otherwise?: Value): Value {
    const name = this.#nameAmong(names);
    if (name !== undefined) return this.#named.get(name);
    return this.#positional.length > 0 ? this.#positional.shift() : otherwise;
  }

  /** Unknown if it has a wildcard. PowerShell takes either slash on every system. */
  takePath(names = PATH_NAMES): Value {
    const path = this.take(names);
    return /^~|[*?]/.test(path ?? '') ? undefined : path?.replaceAll('\\', '/');
  }
}

type Cmdlet = (parameters: Parameters, scope: Scope, input: Value) => ShellWrite[];

const overwrite = (path: Value, text: Value, scope: Scope) =>
  writesTo([path], scope, { isWhole: true, textAfter: () => text });

const addContent: Cmdlet = (parameters, scope) => writesTo([parameters.takePath()], scope, { isWhole: false });

const clearContent: Cmdlet = (parameters, scope) => overwrite(parameters.takePath(), '', scope);

const setContent: Cmdlet = (parameters, scope, input) =>
  overwrite(parameters.takePath(), parameters.take(['value'], input), scope);

const outFile: Cmdlet = (parameters, scope, input) =>
  parameters.has('append') ? addContent(parameters, scope, input) : overwrite(parameters.takePath(), input, scope);

/** With `-Name`, its path is only the folder. The type `Directory` may be cut short. */
const newItem: Cmdlet = (parameters, scope, input) => {
  const typeName = ['itemtype', 'type'].find((name) => parameters.has(name));
  const isFolder = typeName !== undefined && /^d/i.test(parameters.take([typeName]) ?? '');
  return isFolder || parameters.has('name') ? [] : setContent(parameters, scope, input);
};

/** These place their files as `cp` and `mv` do. */
function like(program: string): Cmdlet {
  return (parameters, scope) => {
    const paths = [parameters.takePath(), parameters.takePath(['destination'])];
    return WRITERS.get(program)?.(['--', ...paths], scope, undefined) ?? [];
  };
}

/** Gives the files that a command writes. `input` is what is piped into it, where that is known. */
export type PowerShellWriter = (args: Argument[], scope: Scope, input: Value) => ShellWrite[];

/** The entries of a table of writers for one cmdlet, under each of its names. */
export function cmdletNamed(names: string[], cmdlet: Cmdlet): [string, PowerShellWriter][] {
  const writer: PowerShellWriter = (args, scope, input) => {
    const parameters = new Parameters(args);
    return parameters.has('whatif') ? [] : cmdlet(parameters, scope, input);
  };
  return names.map((name) => [name, writer]);
}

export const CMDLETS = new Map([
  ...cmdletNamed(['set-content'], setContent),
  ...cmdletNamed(['add-content', 'ac'], addContent),
  ...cmdletNamed(['clear-content', 'clc'], clearContent),
  ...cmdletNamed(['out-file', 'tee-object', 'tee'], outFile),
  ...cmdletNamed(['new-item', 'ni'], newItem),
  ...cmdletNamed(['copy-item', 'copy', 'cpi', 'cp'], like('cp')),
  ...cmdletNamed(['move-item', 'move', 'mi', 'mv'], like('mv')),
]);

export const pathArgument = (args: Argument[]): Value => new Parameters(args).takePath();
