import { installCommands } from '../../hosts/install-commands';
import { connectionOf, planConnection } from '../../hosts/connection';
import { installedHosts } from '../../hosts/installed';
import { HOST_IDS, type HostId } from '../../hosts/list';
import { lacksProfile, withProfile } from '../../hosts/login-environment';
import { saveSettings } from '../../settings/save';
import { wordMessage } from '../../text/message';
import type { Context, Handlers } from '../define';
import type { connectOperations } from './contract';

interface Request {
  host: HostId;
  preview?: boolean;
  taskList?: boolean;
  scan?: boolean;
}

/** A shell is slow to start, so it is asked once. */
let profile: Promise<NodeJS.ProcessEnv> | undefined;

/** The environment in which the user starts their hosts, which says where those keep their settings. */
async function hostsEnvironment({ caller, env }: Context): Promise<NodeJS.ProcessEnv> {
  if (!lacksProfile(caller, process.platform)) return env;
  profile ??= withProfile(env);
  return profile;
}

async function setConnected({ host, preview, taskList, scan }: Request, isWanted: boolean, context: Context) {
  const { home } = context;
  const env = await hostsEnvironment(context);
  const { apply, ...plan } = await planConnection(host, isWanted, { home, env, taskList });
  async function saveScan(): Promise<void> {
    if (scan !== undefined) await saveSettings(home, { scanEnabled: scan });
  }
  if (!preview) await apply(saveScan);
  return { ...plan, host, isApplied: !preview };
}

export const handlers: Handlers<typeof connectOperations> = {
  connect: (input, context) => setConnected(input, true, context),
  disconnect: (input, context) => setConnected(input, false, context),
  'install-command': (_input, { home, env }) => {
    const reason = installCommands(home, env);
    return { message: wordMessage(reason), reason };
  },
  async connections(_input, context) {
    const env = await hostsEnvironment(context);
    return Promise.all(HOST_IDS.map((host) => connectionOf(host, context.home, env)));
  },
  async 'connections.check'(_input, context) {
    const { checkConnections } = await import('../../hosts/check/check');
    const agents = await checkConnections(context.home, await hostsEnvironment(context));
    return { ok: agents.every(({ faults }) => faults.length === 0), agents };
  },
  'hosts.installed': async (_input, context) => installedHosts(context.home, await hostsEnvironment(context)),
};
