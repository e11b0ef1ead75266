import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Script } from 'node:vm';
import { ledgerbarHome } from '../../settings/home';
import { CodeCache } from './code-cache';
import { DEFERRED, loadedOnUse } from './deferred';

/** The build writes one beside each program's files. */
interface Manifest {
  /** A hash of all the files. */
  build: string;
  /** For each file, those that it loads at once. */
  imports: Record<string, string[]>;
}

interface Module {
  exports: unknown;
  require: (id: string) => unknown;
}

type ModuleBody = (
  exports: unknown,
  require: Module['require'],
  module: Module,
  filename: string,
  folder: string,
) => void;

/** A file of the program is missing or cut short. */
class IncompleteBuild extends Error {
  constructor(folder: string, cause: unknown) {
    const advice = 'If it is being rebuilt or upgraded, try again after that. Otherwise install it again.';
    super(`Ledgerbar's files in ${folder} are incomplete. ${advice} (${String(cause)})`);
  }
}

/**
 * Loads a built program as `require` would, but faster. A file is compiled as one script with all that it imports, and
 * later runs take that script, already compiled, from one file in the cache.
 */
class Program {
  readonly #folder: string;
  readonly #manifest: Manifest;
  readonly #cache: CodeCache;
  readonly #bodies = new Map<string, ModuleBody>();
  readonly #modules = new Map<string, Module>();
  /** The files that began a script, in order. Together they decide what the latest script holds. */
  readonly #route: string[] = [];

  constructor(name: string) {
    this.#folder = join(__dirname, '..', name);
    this.#manifest = this.#readManifest();
    this.#cache = new CodeCache(ledgerbarHome(), name, this.#manifest.build);
  }

  load(file: string): unknown {
    const known = this.#modules.get(file);
    if (known) return known.exports;
    if (!this.#bodies.has(file)) this.#compile(file);
    const loaded: Module = { exports: {}, require: this.#require };
    this.#modules.set(file, loaded);
    const body = this.#bodies.get(file);
    body?.call(loaded.exports, loaded.exports, this.#require, loaded, `${this.#folder}${sep}${file}`, this.#folder);
    return loaded.exports;
  }

  readonly #require = (id: string): unknown =>
    DEFERRED.has(id) ? loadedOnUse(() => this.#requireLate(id)) : this.#requireNow(id);

  /** By now the caller may be reading a ledger, and must not take a missing file of ours for one of those. */
  #requireLate(id: string): unknown {
    try {
      return this.#requireNow(id);
    } catch (error) {
      throw new IncompleteBuild(this.#folder, error);
    }
  }

  #requireNow(id: string): unknown {
    if (id.startsWith('./')) return this.load(id.slice(2));
    return module.require(id.startsWith('.') ? join(this.#folder, id) : id);
  }

  #readManifest(): Manifest {
    return JSON.parse(readFileSync(join(this.#folder, 'manifest.json'), 'utf8')) as Manifest;
  }

  /** A server can outlive its build. The files that it reads after that must not be cached as its own build's. */
  #isStillInstalled(): boolean {
    try {
      return this.#readManifest().build === this.#manifest.build;
    } catch {
      return false;
    }
  }

  #compile(file: string): void {
    this.#route.push(file);
    const key = this.#route.join('+');
    const cached = this.#cache.read(key);
    const source = cached?.source ?? this.#sourceFrom(file);
    const script = new Script(source, { filename: join(this.#folder, file), cachedData: cached?.code });
    if (cached && !script.cachedDataRejected) this.#cache.topUpNowAndThen(key, source, script, cached.code.length);
    else if (this.#isStillInstalled()) this.#cache.saveAtExit(key, source, script);
    for (const [name, body] of script.runInThisContext() as [string, ModuleBody][]) this.#bodies.set(name, body);
  }

  /** A script that gives the bodies of a file and of all that it imports, less the compiled and the deferred. */
  #sourceFrom(first: string): string {
    const files = new Set([first]);
    for (const file of files) {
      for (const imported of this.#manifest.imports[file] ?? []) {
        if (!this.#bodies.has(imported) && !DEFERRED.has(`./${imported}`)) files.add(imported);
      }
    }
    const bodies = [...files].map((file) => {
      const text = readFileSync(join(this.#folder, file), 'utf8');
      return `[${JSON.stringify(file)}, (function (exports, require, module, __filename, __dirname) {${text}\n})]`;
    });
    return `[${bodies.join(',\n')}]`;
  }
}

/** The exports of an entry point of one of the programs in `dist`. */
export function loadProgram(name: 'commands' | 'hook' | 'mcp', entry = 'main'): unknown {
  try {
    return new Program(name).load(`${entry}.cjs`);
  } catch (error) {
    throw new IncompleteBuild(join(__dirname, '..', name), error);
  }
}

/** The catalogue of messages is among the files that may be missing, so this is in English. Other errors are thrown on. */
export function reportIncompleteBuild(error: unknown): void {
  if (!(error instanceof IncompleteBuild)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
