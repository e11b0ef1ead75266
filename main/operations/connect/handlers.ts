import { installCommands } from '../../hosts/install-commands';
import { connectionOf, planConnection } from '../../hosts/connection';
import { HOST_IDS, type HostId } from '../../hosts/list';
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

async function setConnected({ host, preview, taskList, scan }: Request, isWanted: boolean, { home, env }: Context) {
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
  connections: (_input, { home, env }) => Promise.all(HOST_IDS.map((host) => connectionOf(host, home, env))),
};
