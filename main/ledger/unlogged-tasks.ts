// Listing the tasks of every worktree at every command is slow, so what a listing showed is kept in Ledgerbar's home.
import { lstatSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import * as z from 'zod/mini';
import { fingerprint } from '../fs/digest';
import { readJson } from '../fs/json';
import { ledgerbarHome } from '../settings/home';
import { unlessFailed } from '../text/refusal';
import { startOfEvent } from './format/log-event';
import { paths } from './layout';
import type { Ledger } from './ledger';

/** Within one tick of the file system's clock, which on some is two seconds, a file can change and look the same. */
function hasSettled(changedAt: number): boolean {
  return Date.now() - changedAt > (changedAt % 10 === 0 ? 2000 : 50);
}

/** Worktrees mostly have the same list, so each is stored once, with the copies that have it. */
const cacheSchema = z.array(z.object({ slugs: z.array(z.string()), copies: z.array(z.string()) }));

function findUnlogged(copy: Ledger): string[] {
  const log = copy.logBytes();
  const mark = startOfEvent('added');
  const logged = new Set<string>();
  for (let at = log.indexOf(mark); at >= 0; at = log.indexOf(mark, at + 1)) {
    logged.add(log.toString('utf8', at + mark.length, log.indexOf(' ', at + mark.length)));
  }
  return copy.slugs().filter((slug) => !logged.has(slug));
}

/** The open tasks in worktrees' copies that no log entry there says were added, because they were written by hand. */
export class UnloggedTasks {
  readonly #file: string;
  /** By a text that names a copy and differs once its log or its list of tasks does. */
  readonly #stored = new Map<string, string[]>();
  readonly #current = new Map<string, string[]>();

  constructor(shared: Ledger) {
    this.#file = join(ledgerbarHome(), 'cache', `worktrees-${fingerprint(shared.folder)}.json`);
    for (const { slugs, copies } of unlessFailed(() => readJson(this.#file, cacheSchema)) ?? []) {
      for (const key of copies) this.#stored.set(key, slugs);
    }
  }

  of(copy: Ledger): string[] {
    const stats = ['tasks', paths.log].map((path) => lstatSync(copy.folder + sep + path, { throwIfNoEntry: false }));
    const key = [copy.folder, ...stats.flatMap((each) => [each?.ino, each?.size, each?.ctimeMs])].join(':');
    const isSettled = stats.every((each) => hasSettled(each?.ctimeMs ?? 0));
    const slugs = this.#stored.get(key) ?? findUnlogged(copy);
    if (isSettled) this.#current.set(key, slugs);
    return slugs;
  }

  /** A failure only makes the next command slower. */
  save(): void {
    if ([...this.#current.keys()].every((key) => this.#stored.has(key))) return;
    const lists = new Map<string, { slugs: string[]; copies: string[] }>();
    for (const [key, slugs] of this.#current) {
      const list = lists.get(slugs.join('/')) ?? { slugs, copies: [] };
      list.copies.push(key);
      lists.set(slugs.join('/'), list);
    }
    unlessFailed(() => {
      const staged = `${this.#file}.${process.pid}`;
      mkdirSync(dirname(staged), { recursive: true, mode: 0o700 });
      writeFileSync(staged, JSON.stringify([...lists.values()]));
      renameSync(staged, this.#file);
    });
  }
}
