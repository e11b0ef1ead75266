import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Files written by other programs. They live beside the checkout, and tests that need them skip without it. */
export const samples = join(projectRoot, '..', 'shared', 'samples');
export const hasSamples = existsSync(samples);

export function write(root, path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

export const read = (root, path) => readFileSync(join(root, path), 'utf8');

export function rewrite(root, path, change) {
  write(root, path, change(read(root, path)));
}

/** Every file below a folder, by path, except git's and the lock's own. */
export function filesIn(root, encoding = 'utf8') {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  const kept = paths.filter((path) => !/(^|\/)\.(git|ledgerbar)(\/|$)/.test(path)).sort();
  return Object.fromEntries(kept.map((path) => [path, readFileSync(join(root, path), encoding)]));
}

/** Copies contents only, since the samples are read-only. */
export function copyFiles(from, to) {
  for (const [path, bytes] of Object.entries(filesIn(from, null))) write(to, path, bytes);
  return to;
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(cwd, message = 'Work') {
  if (!existsSync(join(cwd, '.git'))) git(cwd, 'init');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '--allow-empty', '-m', message);
  return git(cwd, 'rev-parse', 'HEAD');
}
