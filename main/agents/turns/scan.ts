import { spawn } from 'node:child_process';
import type { Turn } from '../../parked/scan/scan';
import { commandScript, packagedApp } from '../../settings/installation';
import { readSettings } from '../../settings/settings';
import type { ActiveSession } from '../active-session';
import { latestPrompt } from '../sessions/prompt';

const PROMPT_CHARACTERS = 2000;
const REPLY_CHARACTERS = 6000;

/** Hands the turn to a process of its own, so that the agent does not wait for a model. */
export async function startScanIfEnabled({ journal, runtime }: ActiveSession, reply: string): Promise<void> {
  if (!readSettings(runtime.home).scanEnabled) return;
  const sessionId = journal.session.id;
  const turn: Turn = {
    project: runtime.cwd,
    sessionId,
    prompt: latestPrompt(runtime.home, sessionId).slice(-PROMPT_CHARACTERS),
    reply: reply.slice(-REPLY_CHARACTERS),
  };
  // Even where an installed Node runs this, the scan needs the app's runtime: for its keychain and the system's certificates.
  const app = packagedApp();
  // Hooks and the MCP server both run as the `ledgerbar` command, which is therefore the script of this process.
  const script = app ? commandScript(app.archive) : (process.argv[1] ?? '');
  const worker = spawn(app?.program ?? process.execPath, [script, 'hook', 'scan'], {
    detached: true,
    env: app ? { ...runtime.env, ELECTRON_RUN_AS_NODE: '1' } : runtime.env,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  worker.on('error', () => undefined);
  worker.unref();
  // The turn's text goes through a pipe, so that it is in no file and no command line.
  await new Promise<void>((resolve) => {
    worker.stdin.on('error', () => resolve());
    worker.stdin.end(JSON.stringify(turn), resolve);
  });
}
