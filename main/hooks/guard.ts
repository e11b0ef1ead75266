import { resolve } from 'node:path';
import { fingerprint } from '../fs/digest';
import { type Hook, textIn, type Verdict } from './hook';
import { bashCommand, type FileEdit, fileEdits, ourTool, shellCommand } from './tool-call';

const MAY_CLOSE_TASK = /\b(complete|archive)\b[^]*--signoff\b/;
const MAY_NAME_GUARDED_FILE = /todo\b|memory|(user|identity|soul)\.md/i;
const MAY_WRITE = />|\b(tee|g?sed|perl|cp|mv|dd|truncate|sponge)\b/;
const KEPT_WORDS = 200;

/** Leaves a trace by which `ledgerbar`, if this command runs it, can tell which session is calling. */
function recordCommand({ journal, context }: Hook, command: string): void {
  const words = new Set(MAY_CLOSE_TASK.test(command) ? command.split(/[\s"'`;&|()=]+/) : []);
  const kept = [...words].slice(0, KEPT_WORDS).map((word) => fingerprint(word));
  journal.set({ command: { at: context.now(), words: kept } });
}

async function shellEdits(hook: Hook): Promise<FileEdit[]> {
  const command = bashCommand(hook) ?? '';
  const args = hook.input.tool_input ?? {};
  const cwd = resolve(hook.context.cwd, textIn(args.workdir ?? args.cwd));
  if (!MAY_WRITE.test(command) || !MAY_NAME_GUARDED_FILE.test(`${cwd} ${command}`)) return [];
  const { shellWrites } = await import('./shell/writes');
  return shellWrites(command, cwd, hook.context.env.HOME).map((write) => ({ path: write.path, write }));
}

/** Most calls are cleared by a glance at their text, before any more code is loaded. */
export async function beforeTool(hook: Hook): Promise<Verdict> {
  const { input, journal, context } = hook;
  const tool = ourTool(hook);
  if (tool && input.tool_use_id) journal.record({ kind: 'call', id: input.tool_use_id });

  // The original plugin's tools of these names check nothing themselves.
  const signoff = tool === 'todo_complete' || tool === 'todo_archive' ? textIn(input.tool_input?.signoff) : '';
  if (signoff) {
    const { isQuoteOfOwner, SIGNOFF_REFUSED } = await import('../agents/sessions/signoff');
    return isQuoteOfOwner(context.home, journal.session.id, signoff) ? undefined : { deny: SIGNOFF_REFUSED };
  }

  const edits = [...fileEdits(hook), ...(await shellEdits(hook))];
  const suspects = edits.filter(({ path }) => /\.md$|[\\/]memory[\\/]/i.test(path));
  const reason = suspects.length > 0 && (await (await import('./guard-files')).checkEdits(hook, suspects));
  if (reason) return { deny: reason };

  const command = shellCommand(hook);
  if (command !== undefined) recordCommand(hook, command);
  return undefined;
}
