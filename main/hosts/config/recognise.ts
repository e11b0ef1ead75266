import type { JSONPath } from 'jsonc-parser';
import * as z from 'zod/mini';
import { launcherPath } from '../launcher';

// How our entries are told from the user's in a host's files, whatever has been reordered or added to them.

const serverSchema = z.object({ command: z.string(), args: z.catch(z.array(z.unknown()), []) });
const hookGroupSchema = z.object({ hooks: z.array(z.unknown()) });

/** An MCP server that the user set up by hand may have our name, but does not run the launcher. */
export function runsLauncher(server: unknown, home: string): boolean {
  const { data } = serverSchema.safeParse(server);
  return data !== undefined && [data.command, ...data.args].includes(launcherPath(home));
}

export const indexesOf = (list: unknown, isOurs: (item: unknown) => boolean): number[] =>
  Array.isArray(list) ? list.flatMap((item, index) => (isOurs(item) ? index : [])) : [];

/** Each group of hooks that is all ours, and our hook alone in a group that the user has added to. */
export function findHooks(groups: unknown, command: string): JSONPath[] {
  const isOurs = (hook: unknown) => serverSchema.safeParse(hook).data?.command === command;
  return (Array.isArray(groups) ? groups : []).flatMap((group, index): JSONPath[] => {
    const hooks = hookGroupSchema.safeParse(group).data?.hooks ?? [];
    const ours = indexesOf(hooks, isOurs);
    return ours.length > 0 && ours.length === hooks.length ? [[index]] : ours.map((at) => [index, 'hooks', at]);
  });
}
