import { join } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { launcherCommand } from '../launcher';
import type { HostSetup } from '../setup';
import { type HostEntry, jsonConfig } from './json-config';
import { runsLauncher } from './recognise';

/** For a host that gets only the MCP server, listed under `mcpServers` in a JSON file below the user's home folder. */
export function toolsOnlySetup(path: string): HostSetup {
  return {
    filesFor({ home, env }) {
      const server: HostEntry = {
        path: ['mcpServers', 'ledgerbar'],
        value: launcherCommand(home, 'mcp'),
        findOurs: (found) => (runsLauncher(found, home) ? [[]] : []),
      };
      return { ownFiles: {}, configs: [jsonConfig(join(userHome(env), path), [server])] };
    },
    nextStep: (name) => message('hosts.restart', { name }),
  };
}
