import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Git, openGit, outputOf } from '../../git/runner';
import { MINUTE_MS } from '../../text/format';
import { refusal } from '../../text/refusal';
import type { Context } from '../define';

/** The story takes a little less than this. */
const STORY_MS = 50 * MINUTE_MS;

/** Kept in the repository, where they outrank the owner's own settings for every later diff and commit too. */
const GIT_SETTINGS = {
  'user.name': 'Ledgerbar sample',
  'user.email': 'sample@example.invalid',
  'commit.gpgSign': 'false',
  'core.autocrlf': 'false',
  'core.excludesFile': '.git/info/exclude',
  'core.attributesFile': '.git/info/attributes',
  'maintenance.auto': 'false',
};

interface StageOptions {
  root: string;
  /** Where Ledgerbar keeps its records while the story is played. */
  home: string;
  env: NodeJS.ProcessEnv;
  endsAt: number;
}

/** The sample's repository, and the clock by which its story is told. */
export class Stage {
  readonly root: string;
  readonly owner: Context;
  #time: number;

  private constructor(
    { root, home, env, endsAt }: StageOptions,
    private readonly git: Git,
  ) {
    this.root = root;
    this.#time = endsAt - STORY_MS;
    this.owner = { caller: 'panel', cwd: root, env, home, now: () => this.#tick() };
  }

  static async open(options: StageOptions): Promise<Stage> {
    mkdirSync(options.root, { recursive: true });
    const git = await openGit(options.root);
    // Without the developer tools, macOS has a program named git that only fails.
    if (!git || !(await git(['--version'])).ok) throw refusal('sample.no-git');
    // An empty template keeps the owner's hooks out of it.
    await outputOf(git, ['--git-dir=.git', 'init', '--quiet', '--template=']);
    await outputOf(git, ['symbolic-ref', 'HEAD', 'refs/heads/main']);
    for (const setting of Object.entries(GIT_SETTINGS)) await outputOf(git, ['config', '--local', ...setting]);
    return new Stage(options, git);
  }

  /** The clock moves on at each reading, so that no two events share a time. */
  #tick(): number {
    this.#time += 10;
    return this.#time;
  }

  pass(minutes: number): void {
    this.#time += minutes * MINUTE_MS;
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      const file = join(this.root, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
      // With its real time, the file would seem to have been edited after the checks.
      const time = new Date(this.#tick());
      utimesSync(file, time, time);
    }
  }

  async commit(subject: string): Promise<void> {
    const date = new Date(this.#time).toISOString();
    await outputOf(this.git, ['add', '--all']);
    await outputOf(this.git, ['commit', '--quiet', '--cleanup=whitespace', `--date=${date}`, '--message', subject]);
  }
}
