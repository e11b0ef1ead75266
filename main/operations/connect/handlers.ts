import { installCommands } from '../../hosts/command';
import { connectionOf, planConnection } from '../../hosts/connection';
import { type Host, HOSTS } from '../../hosts/names';
import { saveSettings } from '../../settings/save';
import type { Context, Handlers } from '../define';
import type { connectOperations } from './contract';

interface Request {
  host: Host;
  preview?: boolean;
  taskList?: boolean;
  scan?: boolean;
}

async function setConnected({ host, preview, taskList, scan }: Request, isWanted: boolean, { home, env }: Context) {
  const { apply, ...plan } = planConnection(host, isWanted, { home, env, taskList });
  async function saveScan(): Promise<void> {
    if (scan !== undefined) await saveSettings(home, { scanEnabled: scan });
  }
  if (!preview) await apply(saveScan);
  return { ...plan, host, isApplied: !preview };
}

export const handlers: Handlers<typeof connectOperations> = {
  connect: (input, context) => setConnected(input, true, context),
  disconnect: (input, context) => setConnected(input, false, context),
  'install-command': (_input, { home, env }) => ({ message: installCommands(home, env) }),
  connections: (_input, { home, env }) => HOSTS.map((host) => connectionOf(host, home, env)),
};
