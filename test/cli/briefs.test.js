import { expect, it } from 'vitest';
import { flagsOf, parseArguments } from '../../main/cli/arguments';
import { groups } from '../../main/cli/commands';
import { write } from '../support/folders';
import { newLedger } from '../support/ledger';
import { bin, ledgerbar, node } from '../support/processes';

const piped = (cwd, input, ...args) => node([bin(), ...args], { cwd, input });

it('adds a brief from standard input, with or without a slug', async () => {
  const { root, run } = await newLedger();
  const brief = '\uFEFF# Log refunds\r\nEach one.\r\n- [ ] No card numbers\r\n';
  expect((await piped(root, brief, 'add', '-', '--priority', 'high')).stdout).toBe('Added log-refunds as todo.\n');
  await piped(root, brief, 'add', 'named', '-');
  for (const slug of ['log-refunds', 'named']) {
    expect(await run('show', { slug })).toMatchObject({
      task: { title: 'Log refunds' },
      body: { goal: 'Each one.', criteria: { items: [{ text: 'No card numbers' }] } },
    });
  }
});

it('merges an edited brief with an agent’s write, or shows both texts', async () => {
  const { root, run } = await newLedger();
  await run('add', { slug: 'a', title: 'A', goal: 'Old', criteria: ['One'] });
  const { stdout: before } = await ledgerbar(root, 'brief', 'a');
  write(root, 'before.md', before);
  await run('edit', { slug: 'a', criteria: ['[x] One'] });
  const edit = (goal) => piped(root, before.replace('Old', goal), 'edit', 'a', '-', '--base', 'before.md');
  const merged = { goal: 'First', criteria: { items: [{ done: true }] } };

  expect((await edit('First')).stdout).toContain('Edited goal of a');
  expect(await edit('Second')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Now:\nFirst\n\nYours:\nSecond/),
  });
  expect((await run('show', { slug: 'a' })).body).toMatchObject(merged);
});

it('calls a state --state in every command, and takes --status too', async () => {
  const loaded = await Promise.all(groups.map(({ load }) => load()));
  const flags = loaded.flatMap(({ commands }) =>
    Object.values(commands).flatMap((each) => flagsOf(each.operation.input)),
  );
  const states = flags.filter(({ key }) => key === 'state' || key === 'status');
  expect(new Set(states.map(({ key, name }) => `${key} --${name}`))).toEqual(
    new Set(['state --state', 'status --state']),
  );
  for (const flag of states) {
    for (const spelling of ['--state', '--status']) {
      expect(parseArguments([spelling, 'doing'], [flag]).values).toEqual({ [flag.key]: 'doing' });
    }
  }
});

it('names a bad value by its flag', async () => {
  const { root } = await newLedger();
  expect((await ledgerbar(root, 'add', 'a', 'A', '--state', 'nope')).stderr).toMatch(/^ledgerbar: \W?state\b/);
});

it('lists every repository’s parked items with --all, as with --scope all', async () => {
  const { root } = await newLedger();
  const listed = async (...flags) => JSON.parse((await ledgerbar(root, 'parked', '--json', ...flags)).stdout);
  expect(await listed()).toMatchObject({ isAll: false });
  expect(await listed('--all')).toMatchObject({ isAll: true });
  expect(await listed('--scope', 'all')).toMatchObject({ isAll: true });
});
