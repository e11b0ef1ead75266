// Claude Code keeps a small file for each open session, which is what `claude agents --json` prints.
import { join, resolve } from 'node:path';
import type { HostReport } from '../../agents/waiting/true-state';
import { peekSmallFile } from '../../fs/read';
import { userHome } from '../../settings/home';
import { fieldsIn, textIn } from '../protocol/fields';

const STATUSES = new Map<string, HostReport['status']>([
  ['busy', 'working'],
  ['waiting', 'waiting'],
  ['idle', 'idle'],
  // Only a command in the background still runs.
  ['shell', 'idle'],
]);

export const statusFile = (env: NodeJS.ProcessEnv, pid: number): string =>
  resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'sessions', `${pid}.json`);

/** The format is not published, so anything unexpected is no report. */
export function readStatus(file: string, id: string): HostReport | undefined {
  const record = fieldsIn(JSON.parse(peekSmallFile(file)?.toString() ?? '{}'));
  const status = STATUSES.get(textIn(record.status));
  const since = record.statusUpdatedAt;
  return record.sessionId === id && status && typeof since === 'number' ? { status, since } : undefined;
}

export const isHeadless = (env: NodeJS.ProcessEnv): boolean =>
  env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli';
