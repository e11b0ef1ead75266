/** Who is asking for something, and from where. */
export interface Caller {
  /** `terminal` is the command line with a person at it. Any other command, and MCP, is an `agent`. */
  caller: 'panel' | 'terminal' | 'agent';
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The folder for Ledgerbar's own settings and state. */
  home: string;
  now: () => number;
  /** The agent session that is calling, where it is known. */
  session?: string;
  /** How long a write may queue for its lock. */
  waitMs?: number;
}
