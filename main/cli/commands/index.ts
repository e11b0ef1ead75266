import type { Command } from '../command';

interface Group {
  title: string;
  /** The first words of its commands, so that only the group in use is loaded. */
  names: string[];
  load: () => Promise<{ commands: Record<string, Command> }>;
}

export const groups: Group[] = [
  {
    title: 'Review',
    names: ['inbox', 'diff', 'accept', 'send-back', 'answer', 'tell', 'drop', 'reopen', 'commit'],
    load: () => import('./review'),
  },
  { title: 'Accepted work', names: ['landing'], load: () => import('./landing') },
  {
    title: 'Read a ledger',
    names: ['list', 'show', 'search', 'snapshot', 'context', 'doctor'],
    load: () => import('./reading'),
  },
  { title: 'Work on a task', names: ['claim', 'ask', 'submit'], load: () => import('./claims') },
  {
    title: 'Change a ledger',
    names: [
      'init',
      'add',
      'edit',
      'brief',
      'describe',
      'status',
      'note',
      'checkpoint',
      'complete',
      'archive',
      'remove',
    ],
    load: () => import('./tasks'),
  },
  { title: 'Read other tools’ tasks', names: ['sources'], load: () => import('./sources') },
  { title: 'Bring in other tools’ tasks', names: ['import'], load: () => import('./import') },
  { title: 'Parked items', names: ['parked'], load: () => import('./parked') },
  { title: 'Memory', names: ['memory'], load: () => import('./memory') },
  {
    title: 'Agents',
    names: ['start', 'agents', 'connect', 'disconnect', 'install-command', 'mcp'],
    load: () => import('./agents'),
  },
  { title: 'The app', names: ['open', 'toggle', 'quit', 'repos', 'sample', 'trust'], load: () => import('./app') },
];
