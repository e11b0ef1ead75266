import { closeSync, cpSync, existsSync, mkdtempSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ignoring } from '../fs/errors';
import { refusal } from '../text/refusal';
import type { Checkout } from './checkout';
import { assertNothingUnfinished } from './commit-readiness';
import { fieldsOf, type Git, type GitOptions } from './runner';
import { signingSettings } from './signing';

/** Signing may ask for a passphrase, or for a touch of a hardware key. */
const SIGNING_TIMEOUT_MS = 120_000;

const asInput = (paths: string[]) => paths.map((path) => `${path}\0`).join('');

/**
 * A commit of one folder. It is put together in an index of its own, so nothing that the owner sees changes before the
 * last step, which is all or nothing. Paths are from the top of the checkout. Call `discard` in the end.
 */
export class FolderCommit {
  readonly #scratch: string;
  readonly #indexFile: string;
  #parent: string | undefined;

  /** `pathspecs` select the folder's files. */
  constructor(
    private readonly git: Git,
    private readonly checkout: Checkout,
    private readonly branch: string,
    private readonly pathspecs: string[],
  ) {
    this.#scratch = mkdtempSync(join(checkout.gitFolder, 'ledgerbar-commit-'));
    this.#indexFile = join(this.#scratch, 'commit-index');
  }

  async #run(args: string[], options: GitOptions = {}): Promise<string> {
    const { ok, output, complaint } = await this.git(args, { indexFile: this.#indexFile, ...options });
    if (!ok) throw refusal('commit.failed', { detail: complaint.trim() || `git ${args[0] ?? ''}` });
    return output.trim();
  }

  #list(flags: string[], indexFile?: string): Promise<string[]> {
    return fieldsOf(this.git, ['ls-files', '-z', ...flags, '--', ...this.pathspecs], { indexFile });
  }

  /** The files that are in the branch, staged, or new and not ignored. */
  async #candidates(): Promise<string[]> {
    const tagged = await this.#list(['-t', '--cached', '--others', '--exclude-standard']);
    const paths = new Set(await this.#list(['--cached'], this.#indexFile));
    for (const entry of tagged) {
      // "S" marks what a sparse checkout leaves out, which is not deleted. A final slash marks a nested repository.
      if (entry.startsWith('S') || entry.endsWith('/')) paths.delete(entry.slice(2));
      else paths.add(entry.slice(2));
    }
    return [...paths];
  }

  /** Filters are turned off, so a file that one should encrypt would be committed in the clear. */
  async #assertUnfiltered(paths: string[]): Promise<void> {
    const fields = await fieldsOf(this.git, ['check-attr', '-z', '--stdin', 'filter'], { input: asInput(paths) });
    for (let index = 0; index < fields.length; index += 3) {
      const [path = '', , filter = ''] = fields.slice(index, index + 3);
      if (filter !== 'unspecified' && filter !== 'unset') throw refusal('commit.filtered', { path, filter });
    }
  }

  /** Takes in the files as they are now. Gives those that differ from the branch, and those that git ignores. */
  async capture(): Promise<{ changed: string[]; ignored: string[] }> {
    const head = await this.git(['rev-parse', '--verify', '--quiet', this.branch]);
    this.#parent = head.ok ? head.output.trim() : undefined;
    await this.#run(['read-tree', this.#parent ?? '--empty'], { settings: { 'core.splitIndex': 'false' } });
    const before = await this.#run(['write-tree']);
    const paths = await this.#candidates();
    await this.#assertUnfiltered(paths);
    await this.#run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: asInput(paths) });
    const diff = ['diff-index', '--cached', '--name-only', '-z', '--ignore-submodules', before];
    const taken = new Set(paths);
    return {
      changed: await fieldsOf(this.git, diff, { indexFile: this.#indexFile }),
      ignored: (await this.#list(['--others', '--ignored', '--exclude-standard'])).filter((path) => !taken.has(path)),
    };
  }

  /** Commits what was captured, and gives the commit's id. */
  async finish(message: string): Promise<string> {
    const tree = await this.#run(['write-tree']);
    const isSigned = (await this.#run(['config', '--type=bool', '--default=false', 'commit.gpgSign'])) === 'true';
    const flags = [...(this.#parent ? ['-p', this.#parent] : []), isSigned ? '--gpg-sign' : '--no-gpg-sign'];
    const commit = await this.#run(['commit-tree', ...flags, tree], {
      input: `${message}\n`,
      settings: await signingSettings(this.git),
      timeoutMs: SIGNING_TIMEOUT_MS,
    });
    await this.#withIndexLock((index) => this.#publish(commit, message.split('\n', 1).join(''), index));
    return commit;
  }

  /** Git's own lock. A commit made between moving the branch and replacing the index would take this one back. */
  async #withIndexLock(work: (index: string) => Promise<void>): Promise<void> {
    const index = join(this.checkout.gitFolder, 'index');
    const lock = `${index}.lock`;
    const descriptor = ignoring(['EEXIST'], () => openSync(lock, 'wx'));
    if (descriptor === undefined) throw refusal('commit.git-busy', { lock });
    try {
      closeSync(descriptor);
      await work(index);
    } finally {
      rmSync(lock, { force: true });
    }
  }

  async #publish(commit: string, subject: string, index: string): Promise<void> {
    assertNothingUnfinished(this.checkout);
    if ((await this.#run(['symbolic-ref', 'HEAD'])) !== this.branch) throw refusal('commit.branch-changed');
    const indexFile = join(this.#scratch, 'next-index');
    // Git compares a file's time with the index's to tell whether it may have changed.
    if (existsSync(index)) cpSync(index, indexFile, { preserveTimestamps: true, dereference: true });
    await this.#run(['reset', '--quiet', commit, '--', ...this.pathspecs], { indexFile });
    // Naming the parent makes this fail if somebody has committed meanwhile.
    await this.#run(['update-ref', '-m', `commit: ${subject}`, 'HEAD', commit, this.#parent ?? '']);
    renameSync(indexFile, index);
  }

  discard(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}
