import { withdrawMessage } from '../../agents/messages/send';
import { readOpen } from '../../agents/messages/store';
import { liveSession } from '../../agents/sessions/all';
import { sessionFile } from '../../agents/sessions/journal';
import { fingerprint } from '../../fs/digest';
import { branchOf, checkoutOf } from '../../git/checkout';
import type { NewWorktree } from '../../git/new-worktree';
import { possibleLaunches, requireLaunch } from '../../hosts/start';
import { commandLine } from '../../hosts/terminal/command-line';
import { runInThisTerminal } from '../../hosts/terminal/here';
import { openOnce } from '../../hosts/terminal/once';
import { assertHasTerminal, openInTerminal } from '../../hosts/terminal/open';
import { trueState } from '../../hosts/true-state';
import { tellTask } from '../../ledger/changes/review';
import { ledgerIn } from '../../ledger/locate';
import { requireTask } from '../../ledger/require-task';
import { refusal } from '../../text/refusal';
import type { Context, Handlers } from '../define';
import { cannotWake, changeAndSend } from '../messages/sending';
import type { startOperations } from './contract';
import { launchIn } from './launch';
import { assertStartable, requireStartable, type Startable } from './startable';

const START_WORDS = 'Start this task.';

/** An agent takes a while to claim its task, and until then nothing else would refuse a second one. */
function once<T>({ root, slug }: Startable, { home, now }: Context, start: () => Promise<T>): Promise<T> {
  const record = sessionFile(home, `start-${fingerprint(`${root}\n${slug}`)}`, 'opened');
  return openOnce(record, now(), refusal('start.opening', { slug }), start);
}

/** Takes back each earlier start of the task that has not arrived, since it would set a second agent to work. */
function withdrawStarts({ root, slug }: Startable, { home, now }: Context): void {
  for (const { message, marker } of readOpen(home)) {
    const isEarlierStart = message.kind === 'start' && message.task?.root === root && message.task.slug === slug;
    if (isEarlierStart) withdrawMessage(home, marker, now());
  }
}

function assertIdleIn(sharedRoot: string, id: string, { home, now }: Context): void {
  const recorded = liveSession(home, id, now());
  const session = recorded && trueState(recorded);
  const isIdle = session?.host !== undefined && session.status === 'idle' && session.waits.length === 0;
  if (!isIdle || session.root !== sharedRoot) throw refusal('start.not-idle');
}

async function wasUsed(worktree: NewWorktree, { root, slug }: Startable): Promise<boolean> {
  const wasTakenUp = ledgerIn(root)?.task(slug)?.branch === worktree.branch;
  return wasTakenUp || !(await worktree.isUntouched());
}

export const handlers: Handlers<typeof startOperations> = {
  async start(input, context) {
    const task = await requireStartable(input, context);
    const { host, command } = requireLaunch(input.agent, task.slug, context);
    const { outcome: hasSucceeded, worktree } = await launchIn(task, input.worktree === true, (cwd) => {
      withdrawStarts(task, context);
      return runInThisTerminal({ ...command, cwd }, context.env);
    });
    const hasFailed = !hasSucceeded;
    const sentences = hasFailed ? [`${host.name} ended with an error.`] : [];
    if (worktree && hasFailed && !(await wasUsed(worktree, task))) {
      await worktree.discard();
      sentences.push('Its worktree and branch were not used, and have been removed.');
    } else if (worktree) {
      sentences.push(`The worktree is ${worktree.top}, on the branch ${worktree.branch}.`);
    }
    return { hasFailed, message: sentences.join(' ') };
  },

  async 'start.choices'(input, context) {
    const { slug, folder } = await requireStartable(input, context);
    const checkout = checkoutOf(folder);
    return {
      hosts: possibleLaunches(slug, context).map(({ host: { id, name } }) => ({ id, name })),
      branch: checkout && branchOf(checkout),
      canMakeWorktree: checkout !== undefined,
      command: commandLine({ cwd: folder, program: 'ledgerbar', args: ['start', slug], env: {} }, process.platform),
    };
  },

  async 'start.open'(input, context) {
    const task = await requireStartable(input, context);
    const { host, command } = requireLaunch(input.agent, task.slug, context);
    assertHasTerminal(context);
    const { worktree } = await once(task, context, () =>
      launchIn(task, input.worktree === true, (cwd) => openInTerminal({ ...command, cwd }, context)),
    );
    withdrawStarts(task, context);
    return { hostName: host.name, newBranch: worktree?.branch };
  },

  async 'start.give'(input, context) {
    const { slug, session } = input;
    const task = await requireStartable(input, context);
    assertIdleIn(task.sharedRoot, session, context);
    const isWaking = !cannotWake(session, context);
    await once(task, context, () => {
      withdrawStarts(task, context);
      return changeAndSend(input, context, (draft, post) => {
        // An agent may have claimed it while this waited for the ledger's lock.
        assertStartable(requireTask(draft, { slug }), task.sharedRoot, context);
        tellTask(draft, { slug, text: START_WORDS }, context.caller);
        post.send({ kind: 'start', text: START_WORDS, session });
        return {};
      });
    });
    return { isWaking };
  },
};
