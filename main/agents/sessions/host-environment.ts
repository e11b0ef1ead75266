import type { ActiveSession } from '../active-session';

/**
 * Records what waking or resuming the session will need, since the app has another environment. It is for a session's
 * start, which always comes as a command: Codex does not pass its folder's variable to an MCP server.
 */
export function keepHostEnvironment({ host, journal, runtime }: ActiveSession): void {
  const hostEnv: Record<string, string> = {};
  for (const name of ['PATH', ...host.folderVariables]) {
    const value = runtime.env[name];
    if (value) hostEnv[name] = value;
  }
  journal.set({ hostEnv });
}
