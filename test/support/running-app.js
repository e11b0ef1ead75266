import { agentOperations } from '../../main/operations/agents/contract';
import { call } from '../../main/operations/call';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { watching } from './workspace';

/** The app without its window. `agent` gives only what the app has announced, as the panel would have it. */
export async function runningApp({ home, env, root }) {
  const workspace = new Workspace({ home, env, now: Date.now, thresholds: () => defaultSettings });
  let agents = [];
  for (const name of ['agents', 'changed', 'list']) workspace.on(name, () => (agents = workspace.agents));
  const { stop } = await watching(workspace);
  const agent = () => agents[0];
  const permit = (allow, request = agent().waiting.requestId, caller = 'panel') =>
    call(
      agentOperations['agent.permit'],
      { id: agent().id, request, allow },
      { caller, home, env, cwd: root, now: Date.now },
    );
  return { agent, permit, stop };
}
