import { expect, it } from 'vitest';
import { startText } from '../../main/hosts/protocol/wake-text';
import { taskOf } from '../support/ledger';
import { bin, node } from '../support/processes';
import { connectedHost } from './hosts';
import { openTerminal, PATIENTLY } from './terminal';

it.each(['claude', 'codex', 'gemini', 'copilot'])(
  '"ledgerbar start" opens %s in this terminal, and it takes the task',
  async (name) => {
    const host = await connectedHost(name);
    await node([bin(), 'add', 'webhook', 'Fix the webhook', '--goal', 'Retry twice'], {
      cwd: host.root,
      env: host.env,
    });
    host.model.turns = [];
    host.model.steps = [host.ours('todo_start', { slug: 'webhook' }), { text: 'I have the task.' }];

    const ledgerbar = [process.execPath, bin(), 'start', 'webhook', '--agent', name];
    const variables = Object.entries(host.env).filter(([key]) => key.startsWith('LEDGERBAR_'));
    const terminal = await openTerminal(host, { command: [...variables.map((pair) => pair.join('=')), ...ledgerbar] });

    await terminal.shows('I have the task.');
    expect(host.model.turns[0]).toContain(JSON.stringify(startText('webhook')).slice(1, -1));
    await expect.poll(() => taskOf(host, 'webhook'), PATIENTLY).toMatchObject({ state: 'doing' });
  },
);
