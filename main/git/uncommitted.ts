import { dirname, join } from 'node:path';
import { checkoutOf } from './checkout';
import { fieldsOf, openGit } from './runner';

async function gitAround(folder: string) {
  const top = checkoutOf(folder)?.top;
  return top ? openGit(top) : undefined;
}

/** Whether changing a file would turn a clean checkout into a dirty one. */
export async function wouldBeOnlyChange(file: string): Promise<boolean> {
  const git = await gitAround(dirname(file));
  const status = await git?.(['status', '--porcelain', '--ignore-submodules'], { maxBytes: 4096 });
  return status?.ok === true && status.output === '' && (await git?.(['check-ignore', '--quiet', file]))?.ok === false;
}

/** The slugs of archives in a ledger that git has not committed. */
export async function uncommittedArchives(ledgerFolder: string): Promise<string[]> {
  const git = await gitAround(ledgerFolder);
  if (!git) return [];
  const options = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules'];
  const entries = await fieldsOf(git, ['status', ...options, '--', `:(literal)${join(ledgerFolder, 'archived')}`]);
  return entries.flatMap((entry) => /^[^D]{2} .*\/([^/]+)\.md$/.exec(entry)?.[1] ?? []);
}
