import { LANDING_CHOICES, REQUEST_NAMES } from '../git/landing-requests';
import { call } from '../operations/call';
import { type Context, failureOf } from '../operations/define';
import { landingChoice } from '../operations/landing/choice';
import { readingOperations } from '../operations/reading/contract';
import { reviewOperations } from '../operations/review/contract';
import { workOperations } from '../operations/work/contract';
import { refusal } from '../text/refusal';
import { declined, type Input } from './command';
import { doubtLines, summaryLines } from './print-review';
import { taskLines } from './print-task';
import { confirm, paint, print, safeCopy, safeText } from './terminal';

/** Shows the task and what its changes come to, asks, and accepts exactly those. */
export async function acceptAsShown(input: Input, context: Context, isAgreed: boolean) {
  const address = { root: input.root, slug: input.slug };
  const shown = await call(readingOperations.show, address, context);
  if (!shown.ok) return shown;
  const { slug, version, task, body } = shown.value;
  if (isAgreed || context.caller !== 'terminal' || task.state !== 'review') {
    return call(reviewOperations.accept, { ...input, version }, context);
  }

  async function read() {
    const reply = await call(workOperations.diff, address, context);
    const changes = reply.ok ? reply.value : undefined;
    const summary = reply.ok ? summaryLines(safeCopy(reply.value)) : [paint('yellow', safeText(reply.message))];
    const isToLand = changes?.hasLanded === false && changes.files.length > 0;
    return { isToLand, digest: changes?.digest, summary, doubts: doubtLines(changes?.checks ?? [], body.criteria) };
  }
  const { isToLand, digest, summary, doubts } = await read();
  print([...taskLines(safeCopy(shown.value)), '', ...summary, ...doubts, '']);
  const again = doubts.length > 0 ? ['A check failed or a criterion is not met. Accept it anyway?'] : [];
  const choice = LANDING_CHOICES.find((each) => each === input.land) ?? landingChoice(shown.value.root, context);
  const asking = choice === 'none' || !isToLand ? '' : ` and ask its agent to ${REQUEST_NAMES[choice]}`;
  if (!(await confirm(`Accept ${slug}${asking}?`, ...again))) return declined();

  // A check may have failed while the question stood, which moves no file.
  const latest = await read();
  const hasMoved = latest.digest !== digest || latest.doubts.some((doubt) => !doubts.includes(doubt));
  if (hasMoved) return failureOf(refusal('review.moved', { slug }));
  return call(reviewOperations.accept, { ...input, version, digest }, context);
}
