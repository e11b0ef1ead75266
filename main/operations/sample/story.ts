// What happened in the sample before the owner looked in.
import { handlers as memory } from '../memory/handlers';
import { handlers as parked } from '../parked/handlers';
import { handlers as plan } from '../plan/handlers';
import { handlers as review } from '../review/handlers';
import { handlers as tasks } from '../tasks/handlers';
import { SampleAgent } from './agent';
import * as shop from './shop';
import type { Stage } from './stage';

const REFUNDS = {
  slug: 'refund-limit',
  title: 'Never refund more than was paid',
  goal: 'A refund past the amount paid is refused.',
  criteria: ['A refund past the amount paid fails', 'The error says what is left'],
};
const SHIPPING = {
  slug: 'free-shipping',
  title: 'Ship orders of $50 or more free',
  goal: 'Large orders pay nothing for shipping.',
  criteria: ['Smaller orders pay as before', 'An order of exactly $50 ships free'],
};
const TAX = { slug: 'sales-tax', title: 'Add sales tax to the total', goal: 'The total includes sales tax.' };
const RECEIPTS = { slug: 'email-receipts', title: 'Email a receipt', goal: 'Each payment is followed by a receipt.' };
const EXPORT = { slug: 'export-orders', title: 'Export orders as CSV', goal: 'A month of orders opens as a table.' };

async function setUpShop(stage: Stage): Promise<void> {
  const { root, owner } = stage;
  stage.write(shop.FIRST_FILES);
  await stage.commit('Start the shop');
  stage.write(shop.ORDER_FILES);
  await stage.commit('Take payments and refunds');
  stage.write(shop.PLAN_FILES);
  await tasks.init({ root }, owner);
  await tasks.add({ root, ...EXPORT }, owner);
  for (const text of ['Money is always whole cents', 'Run `npm test` before handing work in']) {
    await memory['memory.append']({ root, target: 'project-memory', section: 'Conventions', text }, owner);
  }
  await stage.commit('Plan gift cards, and keep a ledger');
}

/** Two agents edit one file side by side. One is sent back and tries again, and the other hands in a failing test. */
async function workInOneCheckout(stage: Stage): Promise<void> {
  const { root, owner } = stage;
  const refunds = new SampleAgent(stage, 1);
  const shipping = new SampleAgent(stage, 2);
  await refunds.start(REFUNDS);
  await shipping.start(SHIPPING);

  stage.pass(6);
  await refunds.edit(shop.LIMIT_REFUND);
  await shipping.edit(shop.SHIP_FREE);
  await refunds.create(shop.REFUND_TEST, shop.REFUND_CASES);
  await shipping.create(shop.SHIPPING_TEST, shop.SHIPPING_CASES);
  await refunds.check(`npm test -- ${shop.REFUND_TEST}`, 0);
  await refunds.submit({ slug: REFUNDS.slug, summary: 'A refund past the amount paid now throws.', met: ['1'] });
  await refunds.endTurn('The refund limit is ready for review.');

  stage.pass(9);
  const text = 'Two partial refunds can still pass the total. Count the earlier ones, and say what is left.';
  await review['send-back']({ root, slug: REFUNDS.slug, text }, owner);
  await refunds.beginTurn('See the review.');

  stage.pass(7);
  await refunds.edit(shop.COUNT_EARLIER_REFUNDS);
  await refunds.edit(shop.TEST_EARLIER_REFUNDS);
  await refunds.check(`npm test -- ${shop.REFUND_TEST}`, 0);
  const body = 'Support cannot tell **why** an order was refunded. `refund` could take a reason.';
  await parked['parked.add']({ kind: 'proposal', title: 'Record a reason with each refund', body }, refunds.context);
  const summary = 'Earlier refunds now count, and the error says how much is left.';
  await refunds.submit({ slug: REFUNDS.slug, summary, met: ['1', '2'] });
  await refunds.endTurn('Earlier refunds now count too.');

  stage.pass(8);
  await shipping.check('npm test', 1);
  await shipping.submit({ slug: SHIPPING.slug, summary: 'Large orders now ship free.', met: ['1'] });
  await shipping.endTurn('Free shipping is ready for review.');
}

async function askAboutTax(stage: Stage): Promise<void> {
  const agent = new SampleAgent(stage, 3);
  await agent.start(TAX);
  stage.pass(4);
  const question = 'Should tax be rounded for each item, or once for the order?';
  await agent.ask({ slug: TAX.slug, question, options: ['For each item', 'Once for the order'] });
  await agent.endTurn('I need to know how to round the tax.');
}

async function beginReceipts(stage: Stage): Promise<void> {
  const agent = new SampleAgent(stage, 4);
  await agent.start(RECEIPTS);
  const steps = [
    { title: 'Read the payment code', status: 'completed' },
    { title: 'Draft the receipt', status: 'in_progress' },
    { title: 'Send it after payment', status: 'pending' },
  ] as const;
  for (const step of steps) await plan['plan.write']({ action: 'add', ...step }, agent.context);
}

export async function playStory(stage: Stage): Promise<void> {
  await setUpShop(stage);
  stage.pass(5);
  await workInOneCheckout(stage);
  stage.pass(6);
  await askAboutTax(stage);
  stage.pass(3);
  await beginReceipts(stage);
}
