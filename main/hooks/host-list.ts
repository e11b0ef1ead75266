import { mirrorTasks } from '../parked/mirror';
import { ParkedStore } from '../parked/store';
import { changeItems } from '../parked/write';
import { Journal } from '../agents/sessions/journal';
import { type Hook, textIn } from './hook';

type Fields = Record<string, unknown> | undefined;

/** A hook never waits: when the store is busy, the journal keeps the list, and the end of the turn tries again. */
export async function mirrorHostList({ journal, context }: Hook): Promise<void> {
  journal.save();
  const mirrored = await changeItems(new ParkedStore(context.env), context, async (writer) => {
    // Another hook may have added to the list since this one read it.
    const { session } = new Journal(context.home, journal.session.id, context.now);
    await mirrorTasks(writer, { ...session, cwd: context.cwd });
    return JSON.stringify(session.hostTasks);
  }).catch(() => undefined);
  const { hostTasks } = new Journal(context.home, journal.session.id, context.now).session;
  if (mirrored === JSON.stringify(hostTasks)) journal.set({ isMirrored: true });
}

/** Takes in a change to the host's own task list, whether it comes whole or one task at a time. */
export async function followHostList(hook: Hook): Promise<void> {
  const { input, journal } = hook;
  const args = input.tool_input ?? {};
  const whole = args.todos ?? args.plan;
  if (Array.isArray(whole)) {
    const hostTasks = whole.map((entry: Fields) => ({
      title: textIn(entry?.content ?? entry?.step),
      status: textIn(entry?.status),
    }));
    journal.set({ hostTasks, isMirrored: false });
  } else {
    const id = textIn(args.taskId ?? ((input.tool_response as Fields)?.task as Fields)?.id);
    const [title, status] = [textIn(args.subject), textIn(args.status)];
    if (!id) return;
    journal.record({ kind: 'task', task: { id, ...(title && { title }), ...(status && { status }) } });
  }
  await mirrorHostList(hook);
}
