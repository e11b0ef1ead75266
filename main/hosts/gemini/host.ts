import type { Host } from '../host';
import { decode } from './events';

export const gemini: Host<'gemini'> = {
  id: 'gemini',
  name: 'Gemini CLI',
  hasTaskList: false,
  hooks: {
    contextBytes: 10_000,
    hasResidentSection: false,
    isParentOfHook: false,
    // Only hooks are given the session's id, so a command's session is found by its place among the processes.
    shellVariables: { sessionId: 'GEMINI_SESSION_ID', sign: 'GEMINI_CLI' },
    decode,
    program: 'gemini',
    folderVariables: ['GEMINI_CLI_HOME'],
    resumeArguments: ({ session, prompt }) => ['--resume', session, '--prompt-interactive', prompt],
  },
  starting: { program: 'gemini', args: (prompt) => ['--prompt-interactive', prompt] },
  loadSetup: () => import('./setup'),
};
