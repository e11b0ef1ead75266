// Claude Code keeps a small file for each open session, which is what `claude agents --json` prints.
import { join, resolve } from 'node:path';
import type { StatusSource } from '../../agents/active-session';
import type { Session } from '../../agents/sessions/session';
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

export function statusFile({ env, pid }: StatusSource): string | undefined {
  if (pid === undefined) return undefined;
  return resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'sessions', `${pid}.json`);
}

export function reportOn(session: Session): HostReport | undefined {
  const bytes = session.statusFile === undefined ? undefined : peekSmallFile(session.statusFile);
  const record = fieldsIn(JSON.parse(bytes?.toString() ?? '{}'));
  const status = STATUSES.get(textIn(record.status));
  return status && record.sessionId === session.id ? { status } : undefined;
}

export const isHeadless = (env: NodeJS.ProcessEnv): boolean =>
  env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli';
