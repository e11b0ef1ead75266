import { basename, dirname, resolve } from 'node:path';
import { isLink } from '../fs/read';
import { Refusal, unlessRefused } from '../text/refusal';
import { ledgerIn } from '../ledger/locate';
import { setTrust, targetOf } from '../repos/trusted-links';
import type { Context } from './define';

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
  if (!isLink(link)) throw new Refusal('invalid', `${link} is not a symbolic link.`);
  const ledgerFolder = ledgerAround(link);
  if (ledgerFolder) {
    throw new Refusal('unsafe-path', `No link inside a ledger is followed. Make ${ledgerFolder} itself the link.`);
  }
  const target = targetOf(link);
  if (target === undefined) throw new Refusal('not-found', `${link} is a symbolic link that leads nowhere.`);
  return target;
}

export async function trustLink(input: TrustInput, { cwd, home }: Context) {
  const link = resolve(cwd, input.link);
  if (input.remove) {
    const wasTrusted = await setTrust(home, link, undefined);
    if (!wasTrusted) throw new Refusal('not-found', `${link} is not a trusted link.`);
    return { link, target: undefined, message: `${link} is no longer trusted.` };
  }
  const target = targetToTrust(link);
  if (input.preview) return { link, target, message: `${link} leads to ${target}.` };
  if (input.target !== undefined && input.target !== target) {
    throw new Refusal('changed', `${link} now leads to ${target}. Nothing was changed.`);
  }
  await setTrust(home, link, target);
  return { link, target, message: `Trusted ${link}, for as long as it leads to ${target}.` };
}
