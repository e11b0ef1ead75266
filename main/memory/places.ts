import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside, realPath } from '../fs/paths';
import { ignoring, MISSING } from '../fs/errors';
import { refusal, unlessRefused } from '../text/refusal';
import { userHome } from '../settings/home';
import type { Settings } from '../settings/schema';
import { followAllLinks, mayExist, type MemoryFile, type Place, realFile, refusalToRead } from './read';
import type { Message } from '../text/message';

/** Some files, and why any folder that may hold more of them could not be listed. */
export interface Listing {
  files: MemoryFile[];
  problems: Message[];
}

export const isDate = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text; // eslint-disable-line @typescript-eslint/no-unnecessary-condition -- null for no date

export const isWritable = ({ id }: MemoryFile): boolean =>
  id === 'project-memory' || id === 'user-memory' || isDate(id);

export const localDay = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

function list(folder: Place): { names: string[]; problems: Message[] } {
  try {
    return { names: ignoring(MISSING, () => readdirSync(realFile(folder))) ?? [], problems: [] };
  } catch (error) {
    return { names: [], problems: [refusalToRead(error, folder.path).reason] };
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

  /** In the user's home folder, the project's data folder is WorkBuddy's own. A link to it from elsewhere is not. */
  #isHome(root: string): boolean {
    return join(realPath(root), this.dataFolder) === join(realPath(dirname(this.home)), basename(this.home));
  }

  /** A name in the project's memory folder, or without one the folder itself. */
  inProject(root: string, name = ''): Place {
    return { path: join(this.projectFolder(root), name), within: this.#isHome(root) ? undefined : root };
  }

  /** Also true where a link that is not followed stands in the folder's place, so that the link gets reported. */
  hasProjectMemory(root: string): boolean {
    if (!mayExist(join(root, this.dataFolder)) || this.#isHome(root)) return false;
    const folder = unlessRefused(() => realFile(this.inProject(root)));
    return folder === undefined || mayExist(folder);
  }

  project(root: string): MemoryFile {
    return { id: 'project-memory', ...this.inProject(root, 'MEMORY.md') };
  }

  daily(root: string, date: string): MemoryFile {
    if (!isDate(date)) throw refusal('memory.bad-date', { date });
    return { id: date, ...this.inProject(root, `${date}.md`) };
  }

  /** Newest first. */
  dailies(root: string): Listing {
    const folder = this.inProject(root);
    const { names, problems } = list(folder);
    const dates = names.flatMap((name) => (name.endsWith('.md') ? name.slice(0, -3) : [])).filter(isDate);
    const files = dates.sort().map((id) => ({ ...folder, id, path: join(folder.path, `${id}.md`) }));
    return { files: files.reverse(), problems };
  }

  get user(): MemoryFile {
    return { id: 'user-memory', path: join(this.home, 'MEMORY.md') };
  }

  get profiles(): string[] {
    const personal = list({ path: this.home }).names.filter((name) => /^user-.+-personal$/.test(name));
    return ['', ...personal].map((name) => join(this.home, name, 'USER.md')).filter(mayExist);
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
      mayExist(this.user.path) ||
      this.profiles.length > 0
    );
  }

  #projectFiles(root: string, withDailies: boolean): Listing {
    const { files, problems } = withDailies ? this.dailies(root) : { files: [], problems: [] };
    return { files: [this.project(root), ...files], problems };
  }

  #userFiles(): Listing {
    const folder = join(this.home, 'memory');
    const { names, problems } = list({ path: folder });
    const others = names.filter((name) => name.endsWith('_memory.md')).map((id) => ({ id, path: join(folder, id) }));
    return { files: [this.user, this.profile ?? [], others].flat(), problems };
  }

  searched(root: string, scope: 'project' | 'user' | 'all', withDailies: boolean): Listing {
    const listings = [
      ...(scope === 'user' ? [] : [this.#projectFiles(root, withDailies)]),
      ...(scope === 'project' ? [] : [this.#userFiles()]),
    ];
    return { files: listings.flatMap(({ files }) => files), problems: listings.flatMap(({ problems }) => problems) };
  }

  /** The real folders of the files that the panel shows. None is reached by a link that may not be followed. */
  watchedFolders(root: string): string[] {
    const real = (place: Place) => unlessRefused(() => realFile(place)) ?? [];
    const files = [this.project(root), this.user, this.profile ?? []].flat().flatMap(real);
    const folders = [this.inProject(root), { path: this.home }].flatMap(real);
    return [...new Set([...folders, ...files.map((file) => dirname(file))])];
  }

  /** Whether only the memory tools may write a path. */
  isGuarded(path: string): boolean {
    const fold = (text: string) => (process.platform === 'linux' ? text : text.toLowerCase());
    const own = ['MEMORY.md', 'USER.md', 'IDENTITY.md', 'SOUL.md', 'memory'].map((name) => join(this.home, name));
    const real = fold(followAllLinks(path));
    const isInProject = [real, fold(path)].some((each) =>
      each.replaceAll('\\', '/').includes(fold(`/${this.dataFolder}/memory/`)),
    );
    return isInProject || [...own, ...this.profiles].some((each) => isInside(fold(followAllLinks(each)), real));
  }
}
