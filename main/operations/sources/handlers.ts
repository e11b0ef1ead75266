import { existingPath } from '../../fs/existing-path';
import { isInside, upwardFrom } from '../../fs/paths';
import { checkoutOf } from '../../git/checkout';
import { requireSettings } from '../../settings/settings';
import { findSources } from '../../sources/find';
import { readSource } from '../../sources/read';
import { hasContent } from '../../sources/tools';
import { wordMessage } from '../../text/message';
import type { Context, Handlers } from '../define';
import type { sourceOperations } from './contract';

/** The nearest folder with task files, up to the top of the checkout. Outside git, only the folder itself. */
export function nearestSources(named: string | undefined, { cwd, home }: Context) {
  const start = existingPath(named || requireSettings(home, ['pinnedRoot']).pinnedRoot, cwd);
  const top = checkoutOf(start)?.top ?? start;
  for (const root of upwardFrom(start)) {
    if (!isInside(top, root)) break;
    const found = findSources(root)
      .map((file) => readSource(root, file))
      .filter(hasContent);
    if (found.length > 0) return { root, found };
  }
  return { root: top, found: [] };
}

function sources(input: { root?: string }, context: Context) {
  const { root, found } = nearestSources(input.root, context);
  const listed = found.map(({ tool, path, title, done, total, awaitsPerson, items, faults }) => ({
    tool,
    path,
    title,
    done,
    total,
    awaitsPerson: awaitsPerson === true || items.some((item) => item.awaitsPerson),
    errors: faults.map(({ reason }) => wordMessage(reason)),
  }));
  return { root, sources: listed };
}

export const handlers: Handlers<typeof sourceOperations> = { sources };
