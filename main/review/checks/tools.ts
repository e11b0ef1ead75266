// Which programs test, lint, type-check or build a project.
import type { Check } from '../types';

type Kind = Check['kind'];

const names = (text: string): string[] => text.split(' ');

/** Running one of these is a check, whatever it is given. */
const TOOLS: Record<Kind, string[]> = {
  test: names(
    'jest vitest mocha ava tap jasmine karma pytest py.test unittest tox nox rspec phpunit pest ctest bats prove busted',
  ),
  lint: names(
    'eslint oxlint stylelint markdownlint flake8 pylint rubocop golangci-lint staticcheck shellcheck swiftlint ' +
      'ktlint clang-tidy phpcs hadolint yamllint actionlint',
  ),
  types: names('tsc tsgo vue-tsc svelte-check mypy pyright basedpyright phpstan psalm'),
  build: names('webpack rollup esbuild tsup msbuild'),
};

/** These run a script, target or subcommand, whose name tells what it is for. */
const RUNNERS = names(
  'npm pnpm yarn bun deno turbo nx lerna make gmake ninja just task rake rails composer artisan manage.py hatch pdm ' +
    'cargo go dotnet swift zig mix dart flutter mvn mvnw gradle gradlew sbt lein stack cabal dune bazel meson ' +
    'xcodebuild ng next nuxt astro vite playwright biome ruff ty',
);
/** Without a target, these build. */
const BUILDERS = names('make gmake ninja xcodebuild');
/** These take several targets. The others take one, and what follows it is its arguments. */
const MANY_TARGETS = names('make gmake ninja rake mvn mvnw gradle gradlew sbt xcodebuild');

/** These run their first operand, which may be a script with a telling name, such as `scripts/test.sh`. */
const INTERPRETERS = names('node tsx python py ruby php sh bash zsh');
/** These run the rest of their arguments as a command. */
const WRAPPERS = names('env time timeout nice nohup sudo command exec npx pnpx bunx uvx cross-env xvfb-run c8 nyc');
/** These do so after `run` or `exec`. */
const ENVIRONMENTS = names('uv poetry pipenv pipx pixi conda bundle coverage');

/** These check only when they are given a certain word. */
const MODES: Record<string, [RegExp, Kind]> = {
  node: [/^--test$/, 'test'],
  tsx: [/^--test$/, 'test'],
  cypress: [/^run$/, 'test'],
  cmake: [/^--build$/, 'build'],
  prettier: [/^(--check|-c)$/, 'lint'],
  black: [/^--check$/, 'lint'],
  'pre-commit': [/^run$/, 'lint'],
  cargo: [/^--check$/, 'lint'],
  ruff: [/^--check$/, 'lint'],
};

const TARGETS: [RegExp, Kind][] = [
  [/^(type-?checks?|check[-:_]?types|types)$/, 'types'],
  [/^(t|tests?|nextest|runtests?|specs?|e2e|coverage|verify)$/, 'test'],
  [/^(lint|clippy|vet|analy[sz]e|credo|check)$/, 'lint'],
  [/^(build|compile|assemble|package|all)$/, 'build'],
];
/** `check` means something else to these. */
const CHECK_KINDS: Record<string, Kind> = { cargo: 'types', deno: 'types', ty: 'types', make: 'test', gradlew: 'test' };

const LEADS_TO_TARGET = /^(run|run-script|exec|dlx|x|task|\+.*)$/;
const TAKES_VALUE =
  /^(-[CFfpuw]|--(prefix|cwd|dir|directory|filter|workspace|project|with|package|python|extra|group))$/;
const RUNS_NOTHING = /^(--(help|version|init|list|listTests|collect-only|co|dry-run|showConfig|print-config)|-h)$/;

/** Clears most commands at a glance, before the shell parser is loaded. */
export function mayRunCheck(command: string): boolean {
  if (/test|lint|build|check|spec/.test(command)) return true;
  const known = [...Object.values(TOOLS).flat(), ...RUNNERS, ...Object.keys(MODES)];
  return command.split(/[^\w.-]+/).some((word) => known.includes(programOf(word)));
}

/** `/usr/bin/python3.12` is `python`, and `eslint@9` is `eslint`. */
export const programOf = (word: string): string =>
  word
    .replace(/^.*[\\/]/, '')
    .replace(/(?<=.)@.*$|\.(exe|cmd|bat)$/, '')
    .replace(/^python[\d.]+$/, 'python');

/** The arguments from the first one that is no option, setting or number. */
function fromOperand(args: string[]): string[] {
  const isOperand = (word: string, index: number) =>
    !/^(-|\w+=|[\d.]+[smh]?$)/.test(word) && !TAKES_VALUE.test(args[index - 1] ?? '');
  // `-w` takes a value for npm and none for pnpm, and `-u` one for env and none for python.
  const endsInOperand = /^-[uw]$/.test(args.at(-2) ?? '');
  const found = args.findIndex(isOperand);
  const start = found < 0 && endsInOperand ? args.length - 1 : found;
  return start < 0 ? [] : args.slice(start);
}

const kindOfTool = (program: string) => (Object.keys(TOOLS) as Kind[]).find((kind) => TOOLS[kind].includes(program));

/** A name such as `test:unit`, `run-tests` or `:app:testDebug` says what it does in one of its pieces. */
function kindOfTarget(target: string): Kind | undefined {
  const pieces = target.split(/[-:_.]|(?=[A-Z])/).map((piece) => piece.toLowerCase());
  if (pieces.some((piece) => /^(clean|watch|install|setup|generate|gen|seed)$/.test(piece))) return undefined;
  for (const name of [target.toLowerCase(), ...pieces.filter((piece) => piece !== 't' && piece !== 'all')]) {
    const kind = TARGETS.find(([pattern]) => pattern.test(name))?.[1] ?? kindOfTool(name);
    if (kind) return kind;
  }
  return undefined;
}

export interface Recognised {
  kind: Kind;
  /** The words that it was known by, such as `npm run lint`, and none of its other arguments. */
  name: string;
}

function ofRunner(program: string, args: string[], name = program): Recognised | undefined {
  const [target, ...rest] = fromOperand(args);
  if (target === undefined) return BUILDERS.includes(name) ? { kind: 'build', name } : undefined;
  if (LEADS_TO_TARGET.test(target)) {
    // `go run` and `cargo run` start the project itself.
    const startsProject = target === 'run' && /^(go|cargo|dotnet|swift|zig|dart|deno|bazel)$/.test(program);
    return startsProject ? undefined : ofRunner(program, rest, `${name} ${target}`);
  }
  if (target === 'workspace') return ofRunner(program, rest.slice(1), name);
  const isOwnCheck = target === 'check' && Object.hasOwn(CHECK_KINDS, program);
  const kind = isOwnCheck ? CHECK_KINDS[program] : kindOfTarget(target);
  if (kind) return { kind, name: `${name} ${target}` };
  if (MANY_TARGETS.includes(program)) return rest.length > 0 ? ofRunner(program, rest, name) : undefined;
  // Package managers run an installed program by its name too.
  const runsPrograms = /^(pnpm|yarn|bun)$/.test(program) || name !== program;
  return runsPrograms && !target.includes('/') ? recognise([target, ...rest]) : undefined;
}

function ofScript(path: string): Recognised | undefined {
  const file = programOf(path);
  const stem = file.replace(/\.(sh|bash|[cm]?[jt]s|py|rb|php)$/, '');
  const isTelling = /^(run[-_]?)?(tests?|lint|build|check|typecheck)$|^test_|[._](test|spec)$/.test(stem);
  const kind = isTelling ? kindOfTarget(stem) : undefined;
  return kind && { kind, name: file };
}

/** What kind of check a program and its arguments are, if any. */
export function recognise([first = '', ...args]: string[]): Recognised | undefined {
  const program = programOf(first);
  if (!program || args.some((word) => RUNS_NOTHING.test(word))) return undefined;
  if (program === 'command' && /^-[vV]$/.test(args[0] ?? '')) return undefined;
  if (program === 'make' && args.includes('-n')) return undefined;
  if (WRAPPERS.includes(program)) return recognise(fromOperand(args));
  if (ENVIRONMENTS.includes(program)) {
    const [verb, ...rest] = fromOperand(args);
    return verb === 'run' || verb === 'exec' ? recognise(fromOperand(rest)) : undefined;
  }

  const mode = Object.hasOwn(MODES, program) ? MODES[program] : undefined;
  const modeWord = mode && args.find((word) => mode[0].test(word));
  if (modeWord) return { kind: mode[1], name: `${program} ${modeWord}` };
  const kind = kindOfTool(program);
  if (kind) return { kind, name: program };
  if (RUNNERS.includes(program)) return ofRunner(program, args);
  if (INTERPRETERS.includes(program)) {
    if (args.some((word) => /^(-[ce]|--eval)$/.test(word)) && args[0] !== '-m') return undefined;
    const operands = fromOperand(args);
    return recognise(operands) ?? ofScript(operands[0] ?? '');
  }
  // Without a folder, `test` is the shell's own.
  return /^(?!\/(usr\/)?bin\/).*\//.test(first) ? ofScript(first) : undefined;
}
