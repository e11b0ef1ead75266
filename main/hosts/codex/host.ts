import type { Host } from '../host';
import { decode } from './events';
import { exitCodeOf } from './exit-code';
import { waking } from './wake';
import { reportOn } from './status';

export const codex: Host<'codex'> = {
  id: 'codex',
  name: 'Codex',
  hasTaskList: true,
  hooks: {
    // Past this, it drops the middle.
    contextBytes: 9500,
    hasResidentSection: false,
    // It starts a hook through a shell, which may stay between the two.
    isParentOfHook: false,
    shellVariables: { sessionId: 'CODEX_THREAD_ID', sign: 'CODEX_SANDBOX' },
    decode,
    waking,
    statusFile: ({ transcript }) => transcript,
    reportOn,
    exitCodeOf,
    program: 'codex',
    folderVariables: ['CODEX_HOME'],
    resumeArguments: ({ session, prompt }) => ['resume', session, prompt],
  },
  mcp: {
    originOf: ({ sessionId }) => (typeof sessionId === 'string' ? { sessionId } : undefined),
    // It skips a hook that names a field which the event lacks, so a subagent is told by its thread instead.
    hookEventOf: (input, { threadId }) => (threadId === input.session_id ? input : { ...input, agent_id: threadId }),
  },
  starting: { program: 'codex', args: (prompt) => [prompt] },
  loadSetup: () => import('./setup'),
};
