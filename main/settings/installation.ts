// Where this copy of Ledgerbar is, and what runs it.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Node cannot read the packaged app's archive, so the commands' files lie beside it, in a folder with this ending. */
export const UNPACKED = '.unpacked';

/** Every built file is in a folder directly below `dist`. */
export const packageRoot = (): string => join(dirname(fileURLToPath(import.meta.url)), '..', '..');

export interface PackagedApp {
  /** Electron, which also serves as Node. */
  program: string;
  archive: string;
}

/** Undefined for an install from npm or from source. */
export function packagedApp(): PackagedApp | undefined {
  const root = packageRoot();
  if (root.endsWith('.asar')) return { program: process.execPath, archive: root };
  if (!root.endsWith(`.asar${UNPACKED}`)) return undefined;
  // An installed Node is running this. The program's names are those that electron-builder.yml gives it.
  const name = process.platform === 'darwin' ? 'MacOS/Ledgerbar' : 'ledgerbar-app';
  return { program: join(root, '..', '..', name), archive: root.slice(0, -UNPACKED.length) };
}

export const commandScript = (root: string, name = 'ledgerbar'): string => join(root, 'dist', 'cli', `${name}.cjs`);
