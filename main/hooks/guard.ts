import { type Hook, textIn, type Verdict } from './hook';
import { fileEdits, ourTool, shellCommand } from './tool-call';

const denying = (reason: string | undefined): Verdict => (reason ? { deny: reason } : undefined);

/** Most calls are cleared by a glance at their text, before any more code is loaded. */
export async function beforeTool(hook: Hook): Promise<Verdict> {
  const { input, journal } = hook;
  const tool = ourTool(hook);
  if (tool && input.tool_use_id) journal.record({ kind: 'call', id: input.tool_use_id });
  if (tool === 'todo_complete' || tool === 'todo_archive') {
    return denying((await import('./guard-signoff')).checkSignoff(hook, textIn(input.tool_input?.signoff)));
  }

  const command = shellCommand(hook) ?? '';
  if (/\bledgerbar\b[^]*\b(complete|archive|accept|drop)\b/.test(command)) {
    const reason = (await import('./guard-signoff')).checkCommand(hook, command);
    if (reason) return { deny: reason };
  }
  const redirected = [
    ...command.matchAll(/(?:>|\btee\s+(?:-a\s+)?|\bsed\s+-i[^|;&]*\s)\s*["']?([^\s"'|;&<>]+\.md)\b/g),
  ];
  const edits = [...fileEdits(hook), ...redirected.map(([, path = '']) => ({ path, patch: '' }))];
  const suspects = edits.filter(({ path }) => /\.md$|[\\/]memory[\\/]/i.test(path));
  return suspects.length > 0 ? denying(await (await import('./guard-files')).checkEdits(hook, suspects)) : undefined;
}
