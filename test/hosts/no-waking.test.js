// The hosts whose idle sessions cannot be woken, in their real terminal interfaces.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mayBeOpen, recentSessions } from '../../main/agents/sessions/all';
import { write } from '../support/folders';
import { shellProgram } from '../support/programs';
import { DRIVERS } from './drivers';
import { connectedHost } from './hosts';
import { openTerminal, PATIENTLY } from './terminal';

const QUESTIONS = {
  gemini: {
    tool: 'ask_user',
    input: { questions: [{ question: 'Which queue?', header: 'Queue', type: 'text' }] },
  },
  copilot: {
    tool: 'ask_user',
    input: { message: 'Which queue?', requestedSchema: { properties: { queue: { type: 'string' } } } },
  },
};

const sessionOf = ({ home }) => recentSessions(home, Date.now())[0];
const becomes = (host, wanted) => expect.poll(() => sessionOf(host), PATIENTLY).toMatchObject(wanted);

describe.each(['gemini', 'copilot'])('%s', { timeout: 180_000 }, (name) => {
  it('shows a message as undelivered while it is idle, and gets it when it is resumed', async () => {
    const host = await connectedHost(name);
    const panel = (operation, input) => host.run(operation, input, { caller: 'panel' });
    const terminal = await openTerminal(host);
    await terminal.type('Fix the webhook', [
      host.ours('todo_start', { slug: 'webhook', title: 'Fix the webhook' }),
      host.ours('todo_submit', { slug: 'webhook', summary: 'It retries' }),
      { text: 'Submitted.' },
    ]);
    await becomes(host, { status: 'idle', lastWords: 'Submitted.' });
    const { id } = sessionOf(host);

    await panel('send-back', { slug: 'webhook', text: 'Retry on 503 too' });
    expect((await panel('inbox', {})).undelivered).toMatchObject([{ text: 'Retry on 503 too', reason: 'cannot-wake' }]);
    await expect(panel('agent.resume', { id })).rejects.toThrow('still open');
    await terminal.close();
    await expect.poll(() => mayBeOpen(sessionOf(host)), PATIENTLY).toBe(false);

    // The terminal of the setting only keeps the script that it is given, for the test's own terminal to run.
    const script = join(host.folder, 'resume');
    const keeper = shellProgram(host.folder, 'keeper', `cp "$2" '${script}'`);
    write(host.home, 'settings.json', JSON.stringify({ terminal: keeper }));
    await panel('agent.resume', { id });
    Object.assign(host.model, { turns: [], steps: [{ text: 'I will retry.' }] });
    await openTerminal(host, { command: [script] });
    await becomes(host, { id, status: 'idle', lastWords: 'I will retry.' });
    expect(host.model.turns[0]).toMatch(/Submitted\..*Retry on 503 too|Retry on 503 too.*Submitted\./);
    expect((await panel('inbox', {})).undelivered).toEqual([]);
  });

  it('is seen to wait for a permission until it is given, and for an answer', async () => {
    const host = await connectedHost(name);
    const terminal = await openTerminal(host);
    let goOn;
    const mayGoOn = new Promise((resolve) => {
      goOn = resolve;
    });
    const question = { ...QUESTIONS[name], before: () => mayGoOn };
    await terminal.type('Make the file', [DRIVERS[name].shell('touch made.txt'), question]);
    await becomes(host, { waits: [{ reason: 'permission', text: expect.stringContaining('touch made.txt') }] });
    await terminal.shows(/Allow|Do you want/);
    terminal.press('Enter');
    await expect.poll(() => host.model.turns, PATIENTLY).toHaveLength(2);
    expect(sessionOf(host)).toMatchObject({ status: 'working', waits: [] });

    goOn();
    await becomes(host, { waits: [{ reason: 'question', text: expect.stringContaining('Which queue?') }] });
  });
});
