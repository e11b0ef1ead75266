import type { Host } from '../host';
import { pluginWaking } from '../protocol/plugin';
import { decode } from './events';

export const dsh: Host<'dsh'> = {
  id: 'dsh',
  name: 'DSH',
  // Its task list is always on.
  hasTaskList: false,
  hooks: {
    contextBytes: 16_000,
    hasResidentSection: true,
    isParentOfHook: true,
    shellVariables: { sessionId: 'DSH_SESSION_ID', sign: 'DSH_SHELL' },
    decode,
    waking: pluginWaking,
    program: 'dsh',
    folderVariables: ['DSH_HOME'],
    resumeArguments: ({ session }) => ['--profile', 'tui', '--resume', session],
  },
  loadSetup: () => import('./setup'),
};
