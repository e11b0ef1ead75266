import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ledgerAt } from './ledger-at';

function filesBelow(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** Like `ledgerAt`, but its operations change a worktree's own copy of the ledger, as 0.1.0 did. */
export function ownCopyAt(root, context) {
  const folder = join(root, '_todo');
  async function inCopy(method, ...args) {
    // Outside any repository, the copy is a ledger by itself.
    const aside = mkdtempSync(join(tmpdir(), 'ledgerbar-'));
    const before = filesBelow(folder);
    if (before.size > 0) cpSync(folder, join(aside, '_todo'), { recursive: true });
    const result = await ledgerAt(aside, { ...context, home: join(aside, 'home') })[method](...args);
    const after = filesBelow(join(aside, '_todo'));
    rmSync(aside, { recursive: true });
    for (const [path, text] of after) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (before.get(path) !== text) writeFileSync(join(folder, path), text);
    }
    for (const path of before.keys()) if (!after.has(path)) rmSync(join(folder, path));
    return result;
  }
  return { root, run: (...args) => inCopy('run', ...args), attempt: (...args) => inCopy('attempt', ...args) };
}
