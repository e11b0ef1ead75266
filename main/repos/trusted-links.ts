import { mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import * as z from 'zod/mini';
import { readJson, updateJson } from '../fs/json';
import { realPath } from '../fs/paths';
import { isLink } from '../fs/read';
import { ignoring, MISSING } from '../fs/errors';
import { refusal } from '../text/refusal';
import { ledgerbarHome } from '../settings/home';

/** The target that the owner agreed to, by link. A link that later leads elsewhere is no longer trusted. */
const trustSchema = z.record(z.string(), z.string());

export const TRUST_FILE = 'trusted-links.json';

const trustFile = (home: string) => join(home, TRUST_FILE);

/** The link's own path, with the folders above it resolved. */
const placeOf = (link: string) => join(realPath(dirname(link)), basename(link));

/** Undefined for a link that leads nowhere. */
export const targetOf = (link: string): string | undefined =>
  ignoring([...MISSING, 'ELOOP'], () => realpathSync.native(link));

const agreedTarget = (link: string) => readJson(trustFile(ledgerbarHome()), trustSchema)?.[placeOf(link)];

export function isTrusted(link: string): boolean {
  const target = targetOf(link);
  return target !== undefined && agreedTarget(link) === target;
}

function trustedTarget(link: string): string {
  const target = targetOf(link);
  if (target === undefined) throw refusal('repos.dead-link', { link });
  if (agreedTarget(link) === target) return target;
  throw refusal('repos.untrusted-link', { link, target });
}

/**
 * Where a path below a repository's root really is, or will be once it is made. A clone can bring links to any file,
 * so each link on the way must be one that the owner has trusted.
 */
export function followTrustedLinks(root: string, path: string): string {
  let reached = realPath(root);
  for (const name of relative(root, path).split(sep)) {
    const next = join(reached, name);
    reached = isLink(next) ? trustedTarget(next) : next;
  }
  return reached;
}

/** Trusts a link for as long as it leads to `target`. Undefined withdraws the trust. Returns whether it had any. */
export async function setTrust(home: string, link: string, target: string | undefined): Promise<boolean> {
  let wasTrusted = false;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  await updateJson(trustFile(home), trustSchema, (trusted = {}) => {
    wasTrusted = placeOf(link) in trusted;
    const others = Object.entries(trusted).filter(([place]) => place !== placeOf(link));
    return Object.fromEntries(target === undefined ? others : [...others, [placeOf(link), target]]);
  });
  return wasTrusted;
}
