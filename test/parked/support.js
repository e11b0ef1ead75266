import { bin, node } from '../support/processes';
import { agentOf } from '../support/hooks';
import { userWithLedger } from '../support/user';

export const ITEMS = '.claude/todo-ledger/items';
export const OWNER = { caller: 'panel' };

/** An item with only the fields that the original plugin writes. */
export const pluginItem = (id, more) => ({
  id,
  title: 'Round the invoice totals',
  body: '',
  kind: 'todo',
  origin: 'agent',
  status: 'open',
  project: '/srv/billing',
  sessionId: '7c1e-44',
  source: 'tool',
  createdAt: '2026-03-14T09:26:53.000Z',
  updatedAt: '2026-03-14T09:26:53.000Z',
  notes: [],
  ...more,
});

export async function parking() {
  const user = await userWithLedger();
  const park = (title, more, context) => user.run('parked.add', { title, kind: 'todo', ...more }, context);
  const titles = async (input) =>
    (await user.run('parked.list', input)).items
      .map(({ title, status }) => (status === 'open' ? title : `${title} (${status})`))
      .sort();
  const show = (id) => user.run('parked.show', { id });
  const decide = (id, decision, note) => user.run('parked.decide', { id, decision, note }, OWNER);
  const cli = (...args) => node([bin(), 'parked', ...args], { cwd: user.root, env: user.env });
  /** Sends the host's whole task list, given as each step's status by its title. */
  const hostList = (steps) =>
    agentOf(user).after('TodoWrite', {
      todos: Object.entries(steps).map(([content, status]) => ({ content, status })),
    });
  return { ...user, park, titles, show, decide, cli, hostList };
}
