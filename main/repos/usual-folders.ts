import { posix, win32 } from 'node:path';

const COMMON = ['code', 'src', 'dev', 'projects', 'repos', 'git', 'github', 'work', 'workspace', 'development'];
/** Where tools put repositories unless they are told otherwise. */
const OF_TOOLS = ['ghq', 'IdeaProjects', 'PycharmProjects', 'WebstormProjects'];

const capitalized = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** Where people on this system tend to keep their code. The folders need not exist. */
export function usualCodeFolders(platform: NodeJS.Platform, homeFolder: string): string[] {
  if (platform === 'win32') {
    const inHome = [...COMMON, ...OF_TOOLS, 'source/repos', 'Documents/GitHub', 'OneDrive/Documents/GitHub'];
    // Paths are kept short there, so code is often at the top of the drive.
    const drive = win32.parse(homeFolder).root;
    return [...inHome.map((name) => win32.join(homeFolder, name)), ...COMMON.map((name) => win32.join(drive, name))];
  }
  // On macOS a mere look into Documents makes the system ask for permission, before the owner has asked for anything.
  const own = platform === 'darwin' ? ['Developer', 'Sites'] : ['Documents/GitHub'];
  return [...COMMON, ...COMMON.map(capitalized), ...OF_TOOLS, ...own].map((name) => posix.join(homeFolder, name));
}
