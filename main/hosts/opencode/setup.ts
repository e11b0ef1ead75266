// OpenCode runs every script in its `plugins` folder. Its settings are left alone: they may be spread over three JSON
// and JSONC files, and a list of plugins in one would hide the user's own list in another.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { refusal } from '../../text/refusal';
import type { ConfigFile } from '../config/config-file';
import { launcherCommand } from '../launcher';
import { type ConnectOptions, type HostFiles, type HostSetup, pluginFolder, pluginScript } from '../setup';

const HEADING = '// Written by "ledgerbar connect opencode", and removed by "ledgerbar disconnect opencode".';

/** A script that only loads our plugin, and does nothing once Ledgerbar's home is gone. */
function loader(file: string, plugin: string, launcher: object): ConfigFile {
  const address = JSON.stringify(pathToFileURL(plugin).href);
  const script = [
    HEADING,
    'export const Ledgerbar = (host) =>',
    `  import(${address})`,
    `    .then(({ start }) => start(host, ${JSON.stringify(launcher)}))`,
    '    .catch(() => ({}));',
    '',
  ].join('\n');
  const isOurs = (text: string) => text.includes(HEADING) || text.includes(address);
  return {
    file,
    isNamedForUs: true,
    isConnected: (text) => text.includes(address),
    connect(text, known) {
      if (text.trim() !== '' && !isOurs(text)) throw refusal('hosts.not-our-file', { file });
      return { text: script, addition: known };
    },
    disconnect: (text) => (isOurs(text) ? '' : text),
  };
}

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const plugin = join(pluginFolder(home, 'opencode'), 'ledgerbar.mjs');
  // It uses this folder on macOS and Windows too.
  const file = resolve(env.XDG_CONFIG_HOME || join(userHome(env), '.config'), 'opencode', 'plugins', 'ledgerbar.js');
  return {
    ownFiles: { [plugin]: pluginScript('opencode') },
    configs: [loader(file, plugin, launcherCommand(home, 'hook', 'opencode'))],
  };
}

export const setup: HostSetup = { filesFor, nextStep: (name) => message('hosts.restart', { name }) };
