import type { Host } from '../host';
import { eventFromTexts } from '../protocol/hook-tool';
import { decode } from './events';
import { waking } from './wake';
import { isHeadless, reportOn, statusFile } from './status';

export const claude: Host<'claude'> = {
  id: 'claude',
  name: 'Claude Code',
  hasTaskList: true,
  hooks: {
    // Past this, it passes on only a preview.
    contextBytes: 10_000,
    hasResidentSection: false,
    isParentOfHook: true,
    shellVariables: { sessionId: 'CLAUDE_CODE_SESSION_ID', sign: 'CLAUDECODE' },
    decode,
    waking,
    program: 'claude',
    folderVariables: ['CLAUDE_CONFIG_DIR'],
    resumeArguments: ({ session, prompt }) => ['--resume', session, prompt],
    isHeadless,
    statusFile,
    reportOn,
    showsDialogBesideHook: true,
    pidVariable: 'CLAUDE_PID',
  },
  mcp: {
    originOf(meta, env) {
      const callId = meta['claudecode/toolUseId'];
      // The server's environment names the session that started it, which is out of date after `/clear`.
      return typeof callId === 'string' ? { callId, sessionId: env.CLAUDE_CODE_SESSION_ID } : undefined;
    },
    hookEventOf: eventFromTexts,
    alwaysLoadMeta: { 'anthropic/alwaysLoad': true },
  },
  starting: { program: 'claude', args: (prompt) => [prompt] },
  loadSetup: () => import('./setup'),
};
