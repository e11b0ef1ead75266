import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

/** An app opened from Finder or a desktop menu does not get the shell's PATH. */
const USUAL_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/usr/bin', '/snap/bin'];

/** VS Code and its kin bring their command with them, and put it on the PATH only when asked. */
const MAC_EDITORS = ['Visual Studio Code', 'Cursor', 'VSCodium'];

/** On macOS, /usr/bin comes after Homebrew: its git is a stub that prompts or fails without the developer tools. */
export function searchedFolders(onPath: string[], platform: NodeJS.Platform, home: string): string[] {
  if (platform !== 'darwin') return [...onPath, ...USUAL_FOLDERS];
  const bundles = ['/Applications', `${home}/Applications`].flatMap((folder) =>
    MAC_EDITORS.map((name) => `${folder}/${name}.app/Contents/Resources/app/bin`),
  );
  return [...onPath.filter((folder) => folder !== '/usr/bin'), ...USUAL_FOLDERS, ...bundles];
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Windows has no execute bit. A file without an ending there is a script for Git Bash, which it cannot start. */
export function fileNamesOf(name: string, endings: string[], platform: NodeJS.Platform): string[] {
  const isComplete = platform !== 'win32' || endings.some((ending) => name.toLowerCase().endsWith(ending));
  return isComplete ? [name] : endings.map((ending) => name + ending);
}

/** A program's absolute path. The current folder is never searched, because it may be an untrusted repository. */
export function findProgram(name: string, path = process.env.PATH ?? '', endings = ['.exe']): string | undefined {
  const names = fileNamesOf(name, endings, process.platform);
  if (isAbsolute(name)) return names.find(isProgram);
  const folders = searchedFolders(path.split(delimiter), process.platform, homedir()).filter((folder) =>
    isAbsolute(folder),
  );
  return folders.flatMap((folder) => names.map((each) => join(folder, each))).find(isProgram);
}
