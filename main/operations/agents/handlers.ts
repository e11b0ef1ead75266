import { liveSession } from '../../agents/sessions/all';
import { Journal } from '../../agents/sessions/journal';
import { canBeAnswered, leaveAnswer, readAnswer } from '../../agents/waiting/answers';
import { trueState } from '../../hosts/true-state';
import { refusal } from '../../text/refusal';
import { openAgents } from '../../workspace/queries/agents';
import type { Handlers } from '../define';
import { openWorkspace } from '../open-workspace';
import type { agentOperations } from './contract';

export const handlers: Handlers<typeof agentOperations> = {
  agents: async (_input, context) => ({ agents: openAgents(await openWorkspace(context)) }),

  'agent.permit'({ id, request, allow }, { home, now }) {
    const session = liveSession(home, id, now());
    const wait = session && trueState(session).waits.find((each) => each.id === request);
    if (!wait || readAnswer(home, id, request)) throw refusal('agents.request-over');
    if (!canBeAnswered(wait)) throw refusal('agents.answer-in-terminal');
    leaveAnswer(home, id, request, allow ? 'allow' : 'deny');
    return {};
  },

  'agent.dismiss'({ id }, { home, now }) {
    const journal = new Journal(home, id, now);
    const ids = journal.session.waits.map((wait) => wait.id);
    if (ids.length > 0) journal.record({ kind: 'waits-over', ids });
    journal.save();
    return {};
  },
};
