import { join } from 'node:path';
import { copyFiles, commitAll, projectRoot, rewrite, write, filesIn } from '../../support/folders';

const REFUND = `import { ledger } from './ledger';

export async function refund(order: Order, cents: number) {
  await ledger.add(order.id, -cents);
}
`;

/** The sample repositories, dated up to today and under git, with real work behind the task `refund-limit`. */
export async function busyWorkspace(owner) {
  const source = join(projectRoot, 'resources', 'sample-workspace');
  const shift = Date.parse(new Date().toISOString().slice(0, 10)) - Date.parse('2026-06-11');
  const redate = (text) =>
    text.replace(/2026-\d\d-\d\d/g, (day) => new Date(Date.parse(day) + shift).toISOString().slice(0, 10));
  const ledgers = {};
  for (const name of ['billing-api', 'storefront', 'docs-site']) {
    const root = copyFiles(join(source, name), join(owner.folder, name));
    for (const path of Object.keys(filesIn(root))) rewrite(root, path, redate);
    write(root, 'src/refund.ts', REFUND);
    commitAll(root, 'Start');
    ledgers[name] = await owner.repo(name);
  }
  const { root, run } = ledgers['billing-api'];
  await run('add', {
    slug: 'refund-limit',
    title: 'Never refund more than was paid',
    status: 'doing',
    goal: 'A refund past the amount paid fails with `over_limit`.',
    criteria: ['[x] Two partial refunds cannot pass the total', 'The error says what is left'],
    files: ['src/refund.ts', 'test/refund.test.ts'],
  });
  const guard = `  // Earlier refunds count too.\n  const left = order.paid - order.refunded;\n  if (cents > left) throw new OverLimit(left);\n  await`;
  write(root, 'src/refund.ts', REFUND.replace('  await', guard));
  commitAll(root, 'Refuse a refund past the amount paid');
  write(
    root,
    'test/refund.test.ts',
    "test('a second refund is refused', async () => {\n  await expect(refund(order, 900)).rejects.toThrow();\n});\n",
  );
  await run('note', { slug: 'refund-limit', note: 'Guard added; 14 tests pass', state: 'review' });
  return ledgers;
}
