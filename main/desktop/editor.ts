import { shell } from 'electron';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { findProgram } from '../fs/find-program';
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
    const known = [...KNOWN_EDITORS.keys()].map((name) => findProgram(name)).find(Boolean);
    return known ? [known, ...editorArguments(known, [], file, line)] : undefined;
  }
  // No shell runs it. A backslash is left alone because Windows paths are made of them.
  const [name = '', ...args] = parse(setting, process.env, { escape: '^' }).filter((word) => typeof word === 'string');
  const program = findProgram(name);
  if (!program) throw refusal('desktop.no-editor', { name });
  return [program, ...editorArguments(program, args, file, line)];
}

/** Never through the system's handler for the file, which might run it. With no editor, the file is revealed. */
export async function openInEditor(file: string, setting: string, line?: number): Promise<void> {
  const [program, ...args] = (statSync(file).isFile() ? editorCommand(setting, file, line) : undefined) ?? [];
  if (!program) return shell.showItemInFolder(file);
  const editor = spawn(program, args, { cwd: homedir(), detached: true, stdio: 'ignore' });
  await once(editor, 'spawn');
  editor.unref();
}

export async function openLink(address: string): Promise<void> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') throw refusal('desktop.not-a-web-link');
  await shell.openExternal(url.href);
}
