import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { unlessFailed } from '../text/refusal';
import type { Host } from './host';
import { type HostId, HOSTS } from './list';
import { locateHost } from './program';

/** An editor may have no command on the PATH, and a host that has never run has no folder yet. Either is enough. */
async function isInstalled(host: Host, home: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const program = host.starting?.program ?? host.hooks?.program ?? host.id;
  if (unlessFailed(() => locateHost(host, { cwd: home, program, args: [], env: {} }, env))) return true;
  const { configs } = (await host.loadSetup()).setup.filesFor({ home, env, taskList: false });
  return configs.some(({ file }) => unlessFailed(() => readdirSync(dirname(file)).length > 0));
}

export async function installedHosts(home: string, env: NodeJS.ProcessEnv): Promise<HostId[]> {
  const found = await Promise.all(HOSTS.map((host) => isInstalled(host, home, env)));
  return HOSTS.filter((_host, index) => found[index]).map(({ id }) => id);
}
