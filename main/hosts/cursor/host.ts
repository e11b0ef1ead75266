import type { Host } from '../host';
import { decode } from './events';

export const cursor: Host<'cursor'> = {
  id: 'cursor',
  name: 'Cursor',
  hasTaskList: false,
  hooks: {
    // It documents no limit, so this is the least of the other hosts'.
    contextBytes: 10_000,
    hasResidentSection: false,
    isParentOfHook: false,
    shellVariables: { sessionId: 'CURSOR_CONVERSATION_ID', sign: 'CURSOR_AGENT' },
    decode,
    hidesLastReply: true,
    hasUnnamedCalls: true,
    program: 'cursor',
    folderVariables: [],
  },
  loadSetup: () => import('./setup'),
};
