import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { blockConfig } from '../config/block-config';
import { launcherCommand } from '../launcher';
import { type ConnectOptions, type HostFiles, type HostSetup, pluginFolder, pluginScript } from '../setup';
import { dshPatch } from './patch';

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const plugin = join(pluginFolder(home, 'dsh'), 'ledgerbar.mjs');
  const file = resolve(env.DSH_HOME || join(userHome(env), '.dsh'), 'cordis.patch.yml');
  return {
    ownFiles: { [plugin]: pluginScript('dsh') },
    configs: [blockConfig(file, [dshPatch(file, plugin, launcherCommand(home, 'hook', 'dsh'))])],
  };
}

export const setup: HostSetup = { filesFor, nextStep: (name) => message('hosts.restart', { name }) };
