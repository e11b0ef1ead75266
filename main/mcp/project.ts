// Which folder a server's tools work on. Some clients start it in the home folder, whatever project is open.
import type { McpServer } from '@modelcontextprotocol/server';
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isAboveProjects } from '../ledger/above-projects';
import { realPath } from '../fs/paths';
import type { Context } from '../operations/define';
import { unlessFailed } from '../text/refusal';

const ROOTS_MS = 2000;

/** A client that does not know `${workspaceFolder}` passes those words on, and they name no folder. */
const isFolder = (path: string | undefined): path is string =>
  path !== undefined && isAbsolute(path) && unlessFailed(() => statSync(path).isDirectory()) === true;

/* eslint-disable @typescript-eslint/no-deprecated -- the clients that need this speak the 2025 protocols */
async function firstRoot(server: McpServer['server']): Promise<string | undefined> {
  if (!server.getClientCapabilities()?.roots) return undefined;
  const listed = await server.listRoots(undefined, { timeout: ROOTS_MS }).catch(() => undefined);
  return listed?.roots.map(({ uri }) => unlessFailed(() => fileURLToPath(uri))).find(isFolder);
}
/* eslint-enable @typescript-eslint/no-deprecated */

/** In order: `LEDGERBAR_PROJECT`, a working folder that can be a project, and the client's roots, which may change. */
export async function projectFolder(server: McpServer['server'], { cwd, env }: Context): Promise<string> {
  if (isFolder(env.LEDGERBAR_PROJECT)) return realPath(env.LEDGERBAR_PROJECT);
  if (!isAboveProjects(cwd, env)) return cwd;
  return realPath((await firstRoot(server)) ?? cwd);
}
