import { basename, dirname, resolve } from 'node:path';
import { isLink } from '../../fs/read';
import { refusal, unlessRefused } from '../../text/refusal';
import { ledgerIn } from '../../ledger/locate';
import { setTrust, targetOf } from '../../repos/trusted-links';
import type { Context } from '../define';

interface TrustInput {
  link: string;
  remove?: boolean;
  preview?: boolean;
  target?: string;
}

/** A ledger's files are at most two folders deep in it. */
function ledgerAround(link: string): string | undefined {
  return [dirname(link), dirname(dirname(link))].find(
    (folder) => unlessRefused(() => ledgerIn(dirname(folder)))?.name === basename(folder),
  );
}

function targetToTrust(link: string): string {
  if (!isLink(link)) throw refusal('input.not-a-link', { link });
  const ledgerFolder = ledgerAround(link);
  if (ledgerFolder) {
    throw refusal('input.link-in-ledger', { folder: ledgerFolder });
  }
  const target = targetOf(link);
  if (target === undefined) throw refusal('input.dangling-link', { link });
  return target;
}

export async function trustLink(input: TrustInput, { cwd, home }: Context) {
  const link = resolve(cwd, input.link);
  if (input.remove) {
    const wasTrusted = await setTrust(home, link, undefined);
    if (!wasTrusted) throw refusal('input.not-trusted', { link });
    return { link, target: undefined, message: `${link} is no longer trusted.` };
  }
  const target = targetToTrust(link);
  if (input.preview) return { link, target, message: `${link} leads to ${target}.` };
  if (input.target !== undefined && input.target !== target) {
    throw refusal('input.link-moved', { link, target });
  }
  await setTrust(home, link, target);
  return { link, target, message: `Trusted ${link}, for as long as it leads to ${target}.` };
}
