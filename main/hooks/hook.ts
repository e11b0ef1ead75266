import type { Context } from '../operations/define';
import type { Journal } from '../agents/sessions/journal';
import type { HookedHost } from '../agents/sessions/session';

/** What a host sends. Claude Code and Codex share this shape, and our DSH plugin copies it. */
export interface HookInput {
  hook_event_name?: string;
  session_id?: string;
  cwd?: string;
  /** Present for a subagent. */
  agent_id?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_use_id?: string;
  tool_input?: Record<string, unknown>;
  tool_response?: unknown;
  last_assistant_message?: string;
  /** From the DSH plugin: it still holds the last section that it was given. */
  has_section?: boolean;
}

export interface Hook {
  host: HookedHost;
  input: HookInput;
  journal: Journal;
  context: Context;
}

/** Text for the agent, a reason to refuse its tool call, or an answer for the owner in place of a turn. */
export type Verdict = { add: string } | { deny: string } | { answer: string } | undefined;

export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
