import { existsSync } from 'node:fs';
import { readUserFile } from '../../fs/user-file';
import { type Message, message, wordMessage } from '../../text/message';
import { reasonOf, unlessFailed } from '../../text/refusal';
import { type ConfigFile, nothingAdded } from '../config/config-file';
import { type Connection, connectionOf, isRecorded } from '../connection';
import { launcherPath } from '../launcher';
import { HOST_IDS, type HostId, hostWithId } from '../list';
import { ownersEnvironment } from '../program';
import type { HostFiles, HostSetup } from '../setup';
import { entriesIn, invocationsIn } from './invocations';
import { type Surroundings, tryHook, tryLauncher, tryServer } from './trials';

export type Part = 'settings' | 'launcher' | 'server' | 'hook';

/** Connecting keeps what the user changed in our entries, so a fault there takes disconnecting first. */
export type Remedy = 'connect' | 'disconnect-first' | 'edit-file';

interface Fault {
  part: Part;
  remedy: Remedy;
  /** What is wrong, as a message and in English. */
  reason: Message;
  problem: string;
}

export interface ConnectionCheck {
  host: HostId;
  name: string;
  /** The parts that were run and answered. */
  working: Part[];
  faults: Fault[];
  /** Connecting again would update it. That is no fault while it works. */
  isOutdated: boolean;
}

const fault = (part: Part, remedy: Remedy, reason: Message): Fault => ({
  part,
  remedy,
  reason,
  problem: wordMessage(reason),
});

function holdsOurs(config: ConfigFile): boolean | undefined {
  return unlessFailed(() => {
    const text = readUserFile(config.file);
    return text !== undefined && config.disconnect(text, nothingAdded(config.file)) !== text;
  });
}

/** Our entries may be whole and answer when they are run, and still be turned off. */
function switchFaults(file: string, { switchesIn }: HostSetup): Fault[] {
  const [settings = {}] = entriesIn(file, readUserFile(file) ?? '');
  const names = [...(settings.disableAllHooks === true ? ['disableAllHooks'] : []), ...(switchesIn?.(settings) ?? [])];
  return names.map((setting) => fault('settings', 'edit-file', message('check.switched-off', { setting, file })));
}

async function settingsFaults({ host, reason }: Connection, files: HostFiles): Promise<Fault[]> {
  if (reason) return [fault('settings', 'edit-file', reason)];
  const lacking = files.configs.filter((config) => !config.isConnected(readUserFile(config.file) ?? ''));
  const missing = Object.keys(files.ownFiles).filter((file) => !existsSync(file));
  const { setup } = await hostWithId(host).loadSetup();
  return [
    ...lacking.map(({ file }) => fault('settings', 'connect', message('check.entries-missing', { file }))),
    ...missing.map((file) => fault('settings', 'connect', message('check.file-missing', { file }))),
    ...files.configs.flatMap(({ file }) => switchFaults(file, setup)),
  ];
}

async function launcherFault(surroundings: Surroundings): Promise<Fault | undefined> {
  const file = launcherPath(surroundings.home);
  if (!existsSync(file)) return fault('launcher', 'connect', message('check.file-missing', { file }));
  const cause = await tryLauncher(surroundings);
  return cause && fault('launcher', 'connect', message('check.launcher-fails', { file, cause }));
}

/** Runs the server and the hook that one file names. */
async function tryFile(file: string, remedy: Remedy, hostId: HostId, surroundings: Surroundings) {
  const entries = entriesIn(file, readUserFile(file) ?? '');
  const found = invocationsIn(entries, { hostId, home: surroundings.home, platform: process.platform });
  const results: { part: Part; fault?: Fault }[] = [];
  for (const part of ['server', 'hook'] as const) {
    for (const invocation of found[part]) {
      const cause = await (part === 'server' ? tryServer : tryHook)(invocation, surroundings);
      results.push({ part, fault: cause && fault(part, remedy, message(`check.${part}-fails`, { file, cause })) });
    }
  }
  return results;
}

async function checkHost(
  host: HostId,
  files: HostFiles,
  launcher: Fault | undefined,
  surroundings: Surroundings,
): Promise<Pick<ConnectionCheck, 'working' | 'faults' | 'isOutdated'>> {
  const connection = await connectionOf(host, surroundings.home, surroundings.env);
  const { isOutdated } = connection;
  const faults = await settingsFaults(connection, files);
  // Everything else goes through the launcher, and would only fail with it.
  if (launcher) return { working: [], faults: [launcher, ...faults], isOutdated };
  const remedies = new Map<string, Remedy>([
    ...Object.keys(files.ownFiles).map((file) => [file, 'connect'] as const),
    ...files.configs.map(({ file }) => [file, 'disconnect-first'] as const),
  ]);
  const tried = new Set<Part>(['launcher']);
  for (const [file, remedy] of remedies) {
    const results = await tryFile(file, remedy, host, surroundings).catch((error: unknown) => {
      if (faults.length === 0) faults.push(fault('settings', 'edit-file', reasonOf(error)));
      return [];
    });
    for (const { part } of results) tried.add(part);
    faults.push(...results.flatMap((result) => result.fault ?? []));
  }
  const hasAnswered = (part: Part) => tried.has(part) && !faults.some((each) => each.part === part);
  const working = (['launcher', 'server', 'hook'] as const).filter(hasAnswered);
  // Files that name nothing to run fail no trial, and still do not work.
  const isWorking = faults.length === 0 && working.includes(hostWithId(host).hooks ? 'hook' : 'server');
  if (isOutdated && !isWorking) faults.push(fault('settings', 'connect', message('check.outdated')));
  return { working, faults, isOutdated };
}

/** Tries every host that is connected, or was and has lost some of it. */
export async function checkConnections(home: string, env: NodeJS.ProcessEnv): Promise<ConnectionCheck[]> {
  const surroundings = { home, env: ownersEnvironment(env) };
  const checks: ConnectionCheck[] = [];
  let launcher: Promise<Fault | undefined> | undefined;
  for (const host of HOST_IDS) {
    const { name, loadSetup } = hostWithId(host);
    const files = (await loadSetup()).setup.filesFor({ home, env, taskList: false });
    if (!files.configs.some((config) => holdsOurs(config) || isRecorded(host, config, home))) continue;
    launcher ??= launcherFault(surroundings);
    checks.push({ host, name, ...(await checkHost(host, files, await launcher, surroundings)) });
  }
  return checks;
}
