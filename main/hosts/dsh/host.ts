import type { Host } from '../host';
import { decode } from './events';
import { waking } from './wake';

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
    waking,
    program: 'dsh',
    folderVariable: 'DSH_HOME',
    resumeArguments: ({ session }) => ['--profile', 'tui', '--resume', session],
  },
  loadSetup: () => import('./setup'),
};
