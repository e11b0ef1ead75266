import { join } from 'node:path';
import { agentOf, OURS } from '../../support/hooks';
import { copyFiles, commitAll, projectRoot, rewrite, write, filesIn } from '../../support/folders';

const REFUND = `import { ledger } from './ledger';

export async function refund(order: Order, cents: number) {
  await ledger.add(order.id, -cents);
}
`;

/** Three repositories, dated up to today and under git, with real work behind the task `refund-limit`. */
export async function busyWorkspace(owner) {
  const source = join(projectRoot, 'test', 'support', 'busy-workspace');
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

  const agent = agentOf({ root, env: owner.env });
  await agent.prompt();
  await run('status', { slug: 'webhook-retries', state: 'doing' });
  await agent.after(`${OURS}todo_status`, { slug: 'webhook-retries' });
  for (const [title, status] of [
    ['Read the retry code', 'completed'],
    ['Add jitter', 'in_progress'],
    ['Test under load', 'pending'],
  ]) {
    await run('plan.write', { action: 'add', title, status }, { session: 'one' });
  }
  for (const [kind, title] of [
    ['proposal', 'Drop support for API v1'],
    ['deferred', 'Paginate the invoice export'],
    ['todo', 'Rename the legacy columns'],
  ]) {
    await run(
      'parked.add',
      { kind, title, body: 'Came up while working on **refunds**.' },
      { session: '7d1e40aa-52c3' },
    );
  }
  write(
    root,
    '.workbuddy/memory/MEMORY.md',
    '# Billing\n\n## Conventions\n\n- Money is always whole cents\n\n## Releases\n\n1. Tag `main`\n2. Deploy to staging\n',
  );
  await run('memory.append', {
    target: 'project-memory',
    section: 'Conventions',
    text: 'Every write takes an idempotency key',
  });
  await run('memory.append', { target: 'project-daily', text: 'Refund limit finished' });
  return ledgers;
}
