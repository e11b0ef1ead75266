// The files of the sample's repository, and the changes that its agents make to them.

export interface Edit {
  path: string;
  oldText: string;
  newText: string;
}

const ORDERS = 'src/orders.js';
export const REFUND_TEST = 'test/refund.test.js';
export const SHIPPING_TEST = 'test/shipping.test.js';

export const FIRST_FILES = {
  'README.md': `# Shop

This is Ledgerbar's sample. Its tasks and agents are made up, so try anything on them.
Removing the sample deletes this folder.
`,
  'package.json': `{
  "name": "shop",
  "private": true,
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
};

export const ORDER_FILES = {
  [ORDERS]: `const SHIPPING = 495;

export function subtotal(order) {
  return order.items.reduce((sum, item) => sum + item.cents * item.count, 0);
}

export function shipping(order) {
  return SHIPPING;
}

export function total(order) {
  return subtotal(order) + shipping(order);
}

export function pay(order) {
  return { ...order, paid: total(order), refunded: 0 };
}

export function refund(order, cents) {
  return { ...order, refunded: order.refunded + cents };
}
`,
};

/** A change in OpenSpec's layout, to show another tool's plan beside the ledger. */
export const PLAN_FILES = {
  'openspec/changes/add-gift-cards/proposal.md': `# Add gift cards

## Why

Customers ask for a present that lets the other person choose.

## What Changes

- A gift card can pay for all or part of an order.
`,
  'openspec/changes/add-gift-cards/tasks.md': `## 1. Design

- [x] 1.1 Choose the amounts on offer
- [x] 1.2 Decide when a card expires

## 2. Checkout

- [ ] 2.1 Pay with a gift card
- [ ] 2.2 Keep what is left on the card
- [ ] 2.3 Refund to the card that paid
`,
};

const REFUND_RESULT = '  return { ...order, refunded: order.refunded + cents };\n';
const FIRST_LIMIT = "  if (cents > order.paid) throw new RangeError('That is more than was paid.');\n";
const FIRST_REFUND_CASE = `test('a refund past the amount paid is refused', () => {
  assert.throws(() => refund({ paid: 1000, refunded: 0 }, 1001));
});
`;

const testOf = (name: string, cases: string) => `import assert from 'node:assert/strict';
import test from 'node:test';
import { ${name} } from '../src/orders.js';

${cases}`;

export const REFUND_CASES = testOf('refund', FIRST_REFUND_CASE);

export const LIMIT_REFUND: Edit = { path: ORDERS, oldText: REFUND_RESULT, newText: FIRST_LIMIT + REFUND_RESULT };

export const COUNT_EARLIER_REFUNDS: Edit = {
  path: ORDERS,
  oldText: FIRST_LIMIT,
  newText: `  const left = order.paid - order.refunded;
  if (cents > left) throw new RangeError(\`Only \${left} cents are left.\`);
`,
};

export const TEST_EARLIER_REFUNDS: Edit = {
  path: REFUND_TEST,
  oldText: FIRST_REFUND_CASE,
  newText: `${FIRST_REFUND_CASE}
test('earlier refunds count too', () => {
  assert.throws(() => refund({ paid: 1000, refunded: 600 }, 600), /400 cents/);
});
`,
};

/** It has a mistake for the owner to find: `>` where `>=` is meant. */
export const SHIP_FREE: Edit = {
  path: ORDERS,
  oldText: '  return SHIPPING;\n',
  newText: '  const isFree = subtotal(order) > 5000;\n  return isFree ? 0 : SHIPPING;\n',
};

export const SHIPPING_CASES = testOf(
  'shipping',
  `const orderOf = (cents) => ({ items: [{ cents, count: 1 }] });

test('a small order pays for shipping', () => {
  assert.equal(shipping(orderOf(4999)), 495);
});

test('an order of exactly $50 ships free', () => {
  assert.equal(shipping(orderOf(5000)), 0);
});
`,
);
