import type { Host } from '../host';
import { decode } from './events';

/** Its settings can allow a server's tools only for one repository at a time. */
const ALLOW_OUR_TOOLS = '--allow-tool=ledgerbar';

export const copilot: Host<'copilot'> = {
  id: 'copilot',
  name: 'Copilot CLI',
  hasTaskList: false,
  hooks: {
    // After a tool call, it passes on 10 KB at most.
    contextBytes: 9500,
    hasResidentSection: false,
    isParentOfHook: false,
    shellVariables: { sessionId: 'COPILOT_AGENT_SESSION_ID', sign: 'COPILOT_CLI' },
    decode,
    program: 'copilot',
    folderVariables: ['COPILOT_HOME'],
    resumeArguments: ({ session, prompt }) => [ALLOW_OUR_TOOLS, `--resume=${session}`, '--interactive', prompt],
  },
  starting: { program: 'copilot', args: (prompt) => [ALLOW_OUR_TOOLS, '--interactive', prompt] },
  loadSetup: () => import('./setup'),
};
