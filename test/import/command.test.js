import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bin, helper, ledgerbar, node } from '../support/processes';
import { PLAN, projectWith } from './support';

it('only previews until it is told yes', async () => {
  const { root } = projectWith({ 'TODO.md': PLAN.replace('Refunds', 'Refunds \x1b[2J') });
  for (const flags of [[], ['--dry-run', '--yes']]) {
    const { stdout } = await ledgerbar(root, 'import', 'TODO.md', ...flags);
    expect(stdout).toMatch(/todo +refunds.*3 criteria\nNothing was changed/);
    expect(stdout).not.toContain('\x1b');
  }
  expect(existsSync(join(root, '_todo'))).toBe(false);
  const { stdout } = await ledgerbar(root, 'import', 'TODO.md', '--yes', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ isApplied: true, added: [{ source: 'TODO.md' }] });
  expect((await ledgerbar(root, 'import', 'TODO.md')).stdout).toBe(
    'Left out: 1 already tracked.\nNothing new to import.\n',
  );
});

it('asks at a terminal', async () => {
  const { root } = projectWith({ 'TODO.md': PLAN });
  const answer = (input) => node(['-r', helper('at-terminal.cjs'), bin(), 'import', 'TODO.md'], { cwd: root, input });
  expect(await answer('n\n')).toMatchObject({ code: 1, stderr: expect.stringContaining('Add 1 task?') });
  expect(existsSync(join(root, '_todo'))).toBe(false);
  expect((await answer('y\n')).stdout).toContain('Added 1 task.');
  expect(existsSync(join(root, '_todo/tasks/refunds.md'))).toBe(true);
});
