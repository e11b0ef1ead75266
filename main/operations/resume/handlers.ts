import { resumeInTerminal } from '../../hosts/resume';
import type { Handlers } from '../define';
import type { resumeOperations } from './contract';

export const handlers: Handlers<typeof resumeOperations> = {
  async 'agent.resume'({ id }, context) {
    await resumeInTerminal(id, context);
    return { id };
  },
};
