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
    const { waits, status } = trueState(journal.session);
    if (waits.length === 0) return {};
    journal.record({ kind: 'waits-over', ids: waits.map((wait) => wait.id) });
    // A failure that only the host reports is not looked for again once the journal has the turn's end.
    if (status !== journal.session.status) journal.set({ status });
    journal.save();
    return {};
  },
};
