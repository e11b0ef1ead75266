import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { blockConfig, renewing } from '../config/block-config';
import { earlierLauncherCommand, launcherCommand } from '../launcher';
import { type ConnectOptions, type HostFiles, type HostSetup, pluginFolder, pluginScript } from '../setup';
import { dshPatch } from './patch';

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const plugin = join(pluginFolder(home, 'dsh'), 'ledgerbar.mjs');
  const file = resolve(env.DSH_HOME || join(userHome(env), '.dsh'), 'cordis.patch.yml');
  const start = launcherCommand(home, 'hook', 'dsh');
  const earlierStart = earlierLauncherCommand(home, 'hook', 'dsh');
  const patch = renewing(dshPatch(file, plugin, start), JSON.stringify(earlierStart), JSON.stringify(start));
  return {
    ownFiles: { [plugin]: pluginScript('dsh') },
    configs: [blockConfig(file, [patch])],
  };
}

export const setup: HostSetup = { filesFor, nextStep: (name) => message('hosts.restart', { name }) };
