import { listRecent, type SetAside } from '../../repos/recent';
import type { Context, Handlers } from '../define';
import { updateRepository } from '../repos/repo-list';
import type { alarmOperations } from './contract';

/** The choice is kept with the repository's record in Ledgerbar's home, which the app and the command both read. */
async function setAside(
  { root, id }: { root: string; id: string },
  change: (before: SetAside) => SetAside,
  context: Context,
) {
  const all = listRecent(context.home).find((record) => record.root === root)?.setAside ?? {};
  const entries = Object.entries({ ...all, [id]: change(all[id] ?? {}) });
  const inForce = entries.filter(
    ([, { dismissedAt, snoozedUntil = 0 }]) => dismissedAt !== undefined || snoozedUntil > context.now(),
  );
  await updateRepository(root, { setAside: Object.fromEntries(inForce) }, context);
  return { id };
}

export const handlers: Handlers<typeof alarmOperations> = {
  'alarm.snooze': (input, context) => setAside(input, (before) => ({ ...before, snoozedUntil: input.until }), context),

  'alarm.dismiss': (input, context) =>
    setAside(input, (before) => ({ dismissedAt: context.now(), dismissedBefore: before.dismissedAt }), context),

  'alarm.restore': (input, context) => setAside(input, (before) => ({ dismissedAt: before.dismissedBefore }), context),
};
