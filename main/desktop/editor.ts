import { shell } from 'electron';
import spawn from 'cross-spawn';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { findCommand, isBatchFile } from '../fs/find-command';
import { isInside, realPath } from '../fs/paths';
import { refusal } from '../text/refusal';
import { checkoutOf } from '../git/checkout';
import { editorArguments, KNOWN_EDITORS } from './editor-arguments';

/** The real path of something in a checkout. A ledger can name any path, so nothing outside is opened. */
export function fileInCheckout(root: string, path: string, isFromTop = false): string {
  const top = checkoutOf(root)?.top ?? root;
  const file = realPath(resolve(isFromTop ? top : root, path.replaceAll('\\', '/')));
  if (!isInside(top, file)) throw refusal('desktop.outside-repository', { path });
  if (!existsSync(file)) throw refusal('desktop.no-such-file', { path });
  return file;
}

function editorCommand(setting: string, file: string, line?: number): string[] | undefined {
  if (!setting.trim()) {
    const known = [...KNOWN_EDITORS.keys()].map((name) => findCommand(name)).find(Boolean);
    return known ? [known.program, ...known.args, ...editorArguments(known.program, [], file, line)] : undefined;
  }
  // No shell runs it. A backslash is left alone because Windows paths are made of them.
  const [name = '', ...args] = parse(setting, process.env, { escape: '^' }).filter((word) => typeof word === 'string');
  const found = findCommand(name);
  if (!found) throw refusal('desktop.no-editor', { name });
  return [found.program, ...found.args, ...editorArguments(found.program, args, file, line)];
}

/** Never through the system's handler for the file, which might run it. With no editor, the file is revealed. */
export async function openInEditor(file: string, setting: string, line?: number): Promise<void> {
  const [program, ...args] = (statSync(file).isFile() ? editorCommand(setting, file, line) : undefined) ?? [];
  if (!program) return shell.showItemInFolder(file);
  // A batch file would show a console window, which can be hidden only if it is not detached.
  const manner = isBatchFile(program) ? { windowsHide: true } : { detached: true };
  const editor = spawn(program, args, { cwd: homedir(), stdio: 'ignore', ...manner });
  await once(editor, 'spawn');
  editor.unref();
}

export async function openLink(address: string): Promise<void> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') throw refusal('desktop.not-a-web-link');
  await shell.openExternal(url.href);
}
