import type { JSONPath } from 'jsonc-parser';
import * as z from 'zod/mini';
import { launcherCommand, launcherPath } from '../launcher';
import { fieldsIn } from '../protocol/fields';
import { HOOK_TOOL } from '../protocol/hook-tool';
import type { Renewal } from './json-config';

// How our entries are told from the user's in a host's files, whatever has been reordered or added to them.

const serverSchema = z.object({ command: z.string(), args: z.catch(z.array(z.unknown()), []) });
const hookGroupSchema = z.object({ hooks: z.array(z.unknown()) });

/** An MCP server that the user set up by hand may have our name, but does not run the launcher. */
export function runsLauncher(server: unknown, home: string): boolean {
  const { data } = serverSchema.safeParse(server);
  if (!data) return false;
  const words = [data.command, ...data.args];
  // For cmd, some characters of the path are escaped.
  const spellings = [launcherPath(home), ...launcherCommand(home).args.slice(-1)];
  return spellings.some((spelling) => words.includes(spelling));
}

export const indexesOf = (list: unknown, isOurs: (item: unknown) => boolean): number[] =>
  Array.isArray(list) ? list.flatMap((item, index) => (isOurs(item) ? index : [])) : [];

/**
 * Each group of hooks that is all ours, and our hook alone in a group that the user has added to. `command` may also
 * list what earlier versions wrote.
 */
export function findHooks(groups: unknown, command: string | string[]): JSONPath[] {
  function isOurs(hook: unknown): boolean {
    const handler = fieldsIn(hook);
    const runsOurs = [command].flat().some((each) => each === handler.command);
    return runsOurs || (handler.server === 'ledgerbar' && handler.tool === HOOK_TOOL);
  }
  return (Array.isArray(groups) ? groups : []).flatMap((group, index): JSONPath[] => {
    const hooks = hookGroupSchema.safeParse(group).data?.hooks ?? [];
    const ours = indexesOf(hooks, isOurs);
    return ours.length > 0 && ours.length === hooks.length ? [[index]] : ours.map((at) => [index, 'hooks', at]);
  });
}

/** What a handler runs, without the settings that a user may tune. */
function actionOf(hook: unknown): string {
  const { type, command, input } = fieldsIn(hook);
  return JSON.stringify([type, command, Object.entries(fieldsIn(input)).sort()]);
}

/** Our hooks that run something other than `wanted` does, or that are still as an earlier version wrote them. */
export function findOutdatedHooks(
  groups: unknown,
  command: string | string[],
  wanted: { hooks: unknown[] },
  written: unknown[],
): Renewal[] {
  const [handler] = wanted.hooks;
  const isCurrent = (hook: unknown) => actionOf(hook) === actionOf(handler);
  return findHooks(groups, command).flatMap((below): Renewal[] => {
    const found = below.reduce((value, step) => fieldsIn(value)[step], groups);
    const group = hookGroupSchema.safeParse(found).data;
    if (!group) return isCurrent(found) ? [] : [{ below, value: handler }];
    const isAsWritten = written.some((each) => JSON.stringify(each) === JSON.stringify(found));
    return isAsWritten || !group.hooks.every(isCurrent) ? [{ below, value: wanted }] : [];
  });
}
