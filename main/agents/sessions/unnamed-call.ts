// Some hosts tell an MCP server neither a call's id nor its session. The hook before the call knows the session, and
// both see the tool's name and arguments, so those tie the two together.
import { fingerprint } from '../../fs/digest';
import { liveSessions } from './all';
import type { Session } from './session';

const leadOf = (tool: string, input: object) => `${fingerprint(JSON.stringify([tool, Object.entries(input).sort()]))}@`;

/** The id under which the hook records such a call. */
export const unnamedCallId = (tool: string, input: object, at: number): string => leadOf(tool, input) + String(at);

/** Of the sessions that made this very call, the one that did so last. */
export function sessionOfUnnamedCall(tool: string, input: object, home: string, now: number): Session | undefined {
  const lead = leadOf(tool, input);
  const made = liveSessions(home, now).flatMap((session) =>
    session.calls.filter((id) => id.startsWith(lead)).map((id) => ({ session, at: Number(id.slice(lead.length)) })),
  );
  return made.sort((a, b) => b.at - a.at)[0]?.session;
}
