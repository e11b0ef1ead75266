import type { Host } from '../host';
import { pluginWaking } from '../protocol/plugin';
import { decode } from './events';

export const opencode: Host<'opencode'> = {
  id: 'opencode',
  name: 'OpenCode',
  // Its task list is always on.
  hasTaskList: false,
  hooks: {
    contextBytes: 16_000,
    hasResidentSection: false,
    isParentOfHook: true,
    // Our plugin sets the first.
    shellVariables: { sessionId: 'OPENCODE_SESSION_ID', sign: 'OPENCODE' },
    decode,
    waking: pluginWaking,
    program: 'opencode',
    // Our plugin is in the first, and its sessions are in the second.
    folderVariables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME'],
    resumeArguments: ({ session }) => ['--session', session],
    resumeVariable: 'LEDGERBAR_RESUMED',
    isHeadless: (env) => env.LEDGERBAR_HEADLESS === '1',
  },
  starting: { program: 'opencode', args: (prompt) => ['--prompt', prompt] },
  loadSetup: () => import('./setup'),
};
