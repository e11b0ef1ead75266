import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MEGABYTE } from '../files/limits';
import { isInside, realPath } from '../files/paths';
import { namesIn, readText } from '../files/read';
import { errorMessage, Refusal } from '../files/refusal';
import { userHome } from '../settings/home';
import type { Settings } from '../settings/settings';
import { MemoryRefusal } from './refusal';

export const MEMORY_BYTES = 2 * MEGABYTE;

export interface MemoryFile {
  /** Its target, or for a daily note its date. */
  id: string;
  /** As the original plugin spells it, since its locks and backups are named from this. */
  path: string;
  /** For a repository's file: the folder that no link may lead out of. */
  within?: string;
}

export const isDate = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text; // eslint-disable-line @typescript-eslint/no-unnecessary-condition -- null for no date

export const isWritable = ({ id }: MemoryFile): boolean =>
  id === 'project-memory' || id === 'user-memory' || isDate(id);

export const localDay = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** Where a file really is, or will be once it is made. */
export function realFile({ path, within }: Omit<MemoryFile, 'id'>): string {
  const real =
    existsSync(path) || dirname(path) === path
      ? realPath(path)
      : join(realFile({ path: dirname(path) }), basename(path));
  if (within && (!isInside(realPath(within), real) || isInside(join(realPath(within), '.git'), real))) {
    throw new MemoryRefusal('unreadable', `${path} is a link that leads out of the repository's files.`);
  }
  return real;
}

export function readMemory(file: MemoryFile): string | undefined {
  try {
    return readText(realFile(file), MEMORY_BYTES);
  } catch (error) {
    throw new MemoryRefusal(
      error instanceof Refusal && error.code === 'too-large' ? 'too_large' : 'unreadable',
      errorMessage(error),
    );
  }
}

/** Where WorkBuddy keeps its files. */
export class MemoryPlaces {
  readonly dataFolder: string;
  readonly home: string;
  readonly stateFolder: string;

  constructor(
    readonly settings: Settings,
    env: NodeJS.ProcessEnv,
  ) {
    const fromHome = (path: string) => resolve(userHome(env), path.replace(/^~(?=[\\/]|$)/, '.'));
    const usualName = env.WORKBUDDY_DATA_FOLDER_NAME || '.workbuddy';
    const instance =
      env.WORKBUDDY_INSTANCE_NUMBER && !env.WORKBUDDY_FORCE_NO_INSTANCE_NUMBER
        ? `-${env.WORKBUDDY_INSTANCE_NUMBER}`
        : '';
    this.dataFolder = settings.memoryDataFolder || usualName;
    this.home = fromHome(
      settings.memoryHome || env.WORKBUDDY_CONFIG_DIR || env.CODEBUDDY_CONFIG_DIR || usualName + instance,
    );
    this.stateFolder = fromHome(settings.memoryStateFolder || join(env.DSH_HOME || '.dsh', 'workbuddy-memory'));
  }

  projectFolder(root: string): string {
    return join(root, this.dataFolder, 'memory');
  }

  hasProjectMemory(root: string): boolean {
    return join(root, this.dataFolder) !== this.home && existsSync(this.projectFolder(root));
  }

  project(root: string): MemoryFile {
    return { id: 'project-memory', path: join(this.projectFolder(root), 'MEMORY.md'), within: root };
  }

  daily(root: string, date: string): MemoryFile {
    if (!isDate(date)) throw new MemoryRefusal('bad_date', `"${date}" is not a date. Write it as YYYY-MM-DD.`);
    return { id: date, path: join(this.projectFolder(root), `${date}.md`), within: root };
  }

  /** Newest first. */
  dailies(root: string): MemoryFile[] {
    const dates = namesIn(this.projectFolder(root)).flatMap((name) => (name.endsWith('.md') ? name.slice(0, -3) : []));
    return dates
      .filter(isDate)
      .sort()
      .reverse()
      .map((date) => this.daily(root, date));
  }

  get user(): MemoryFile {
    return { id: 'user-memory', path: join(this.home, 'MEMORY.md') };
  }

  get profiles(): string[] {
    const personal = namesIn(this.home).filter((name) => /^user-.+-personal$/.test(name));
    return ['', ...personal].map((name) => join(this.home, name, 'USER.md')).filter((path) => existsSync(path));
  }

  /** Undefined where there is none, or several and no uid to choose by. */
  get profile(): MemoryFile | undefined {
    const { profiles } = this;
    const path =
      profiles.length === 1
        ? profiles[0]
        : profiles.find((each) => basename(dirname(each)) === `user-${this.settings.memoryProfileUid}-personal`);
    return path ? { id: 'profile', path } : undefined;
  }

  isInUse(root: string): boolean {
    return (
      this.settings.memoryEverywhere ||
      this.hasProjectMemory(root) ||
      existsSync(this.user.path) ||
      this.profiles.length > 0
    );
  }

  searched(root: string, scope: 'project' | 'user' | 'all', withDailies: boolean): MemoryFile[] {
    const project = () => [this.project(root), ...(withDailies ? this.dailies(root) : [])];
    const others = () => namesIn(join(this.home, 'memory')).filter((name) => name.endsWith('_memory.md'));
    const user = () =>
      [this.user, this.profile ?? [], others().map((id) => ({ id, path: join(this.home, 'memory', id) }))].flat();
    return [...(scope === 'user' ? [] : project()), ...(scope === 'project' ? [] : user())];
  }

  /** Whether only the memory tools may write a path. */
  isGuarded(path: string): boolean {
    const fold = (text: string) => (process.platform === 'linux' ? text : text.toLowerCase());
    const own = ['MEMORY.md', 'USER.md', 'IDENTITY.md', 'SOUL.md', 'memory'].map((name) => join(this.home, name));
    const real = fold(realFile({ path }));
    const isInProject = [real, fold(path)].some((each) =>
      each.replaceAll('\\', '/').includes(fold(`/${this.dataFolder}/memory/`)),
    );
    return isInProject || [...own, ...this.profiles].some((each) => isInside(fold(realFile({ path: each })), real));
  }
}
