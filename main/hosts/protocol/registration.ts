// How a host that speaks the shared protocol is told to run our hook.

export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PermissionRequest',
  'Stop',
  'SessionEnd',
];

const GUARDED_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|apply_patch|mcp__.*ledgerbar.*';

export function hookGroup(event: string, command: object) {
  return {
    ...(event === 'PreToolUse' && { matcher: GUARDED_TOOLS }),
    hooks: [{ type: 'command', ...command, timeout: event === 'SessionEnd' ? 3 : 10 }],
  };
}
