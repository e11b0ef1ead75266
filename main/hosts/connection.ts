import { diffLines } from 'diff';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../fs/durable';
import { readJsonToReplace } from '../fs/json';
import { splitLines } from '../text/lines';
import { realPath } from '../fs/paths';
import { isLink } from '../fs/read';
import { type Message, message, wordMessage } from '../text/message';
import { errorMessage, reasonOf, unlessFailed } from '../text/refusal';
import { readUserBytes, readUserFile } from '../fs/user-file';
import { type Addition, additionSchema, type ConfigFile, nothingAdded } from './config/config-file';
import { copyIfEdited } from './config/edited-copy';
import { EMPTY_JSON } from './config/json-config';
import { hasScan } from './host';
import { renewCommands } from './install-commands';
import { packageRoot } from '../settings/installation';
import { launcherPath, writeLauncher } from './launcher';
import { type HostId, HOSTS, hostWithId } from './list';
import { isPassingPlace } from './passing-place';
import { type ConnectOptions, type HostFiles, pluginFolder } from './setup';
import { type FileChange, replaceAll } from './config/replace-all';

/** One for each host. It has an addition for each file, in every folder of that host's that is connected. */
const recordSchema = z.object({ additions: z.array(additionSchema) });
const recordFile = (home: string, host: HostId) => join(home, 'connections', `${host}.json`);

/** Whether connecting has added to this file of the host's, and no disconnecting has followed. */
export function isRecorded(host: HostId, { file }: ConfigFile, home: string): boolean {
  const record = unlessFailed(() => readJsonToReplace(recordFile(home, host), recordSchema).current);
  return record?.additions.some((each) => realPath(each.file) === realPath(file)) ?? false;
}

/** A host as the front ends offer it. */
export interface Connection {
  host: HostId;
  name: string;
  /** Connecting can turn on its own task list. */
  hasTaskList: boolean;
  /** Its turns can be scanned for deferred work. */
  hasScan: boolean;
  isConnected: boolean;
  /** It is connected as an earlier version did it. Connecting again updates it. */
  isOutdated: boolean;
  /** Why that could not be told, in English and as a message. */
  problem?: string;
  reason?: Message;
}

const staleFiles = (ownFiles: HostFiles['ownFiles']) =>
  Object.entries(ownFiles).filter(([file, text]) => unlessFailed(() => readUserFile(file)) !== text());

/** Whether connecting again would change anything. A connection that cannot be planned still works as it is. */
async function wouldChange(
  host: HostId,
  ownFiles: HostFiles['ownFiles'],
  home: string,
  env: NodeJS.ProcessEnv,
): Promise<boolean> {
  const plan = await planConnection(host, true, { home, env }).catch(() => undefined);
  return plan !== undefined && (plan.changes.length > 0 || staleFiles(ownFiles).length > 0);
}

/** Connected means that the host's files hold our entries now, and that what those point at is there. */
export async function connectionOf(host: HostId, home: string, env: NodeJS.ProcessEnv): Promise<Connection> {
  const known = hostWithId(host);
  const traits = { host, name: known.name, hasTaskList: known.hasTaskList, hasScan: hasScan(known) };
  const { setup } = await known.loadSetup();
  try {
    const { ownFiles, configs } = setup.filesFor({ home, env, taskList: false });
    const holdOurs = configs.map((config) => config.isConnected(readUserFile(config.file) ?? ''));
    const hasOwnFiles = [launcherPath(home), ...Object.keys(ownFiles)].every((file) => existsSync(file));
    const isConnected = hasOwnFiles && holdOurs.every(Boolean);
    const isOutdated = isConnected && (await wouldChange(host, ownFiles, home, env));
    return { ...traits, isConnected, isOutdated };
  } catch (error) {
    return { ...traits, isConnected: false, isOutdated: false, problem: errorMessage(error), reason: reasonOf(error) };
  }
}

type Planned = FileChange & { addition?: Addition };

function planConnect(config: ConfigFile, recorded: Addition | undefined): Planned {
  const { file } = config;
  const before = readUserFile(file);
  const known = before === undefined ? { ...nothingAdded(file), isNew: true } : (recorded ?? nothingAdded(file));
  const { text, addition } = config.connect(before ?? '', known);
  return { file, before, after: text, addition };
}

function planDisconnect(config: ConfigFile, recorded: Addition | undefined): Planned {
  const { file } = config;
  const before = readUserFile(file);
  if (before === undefined) return { file, before, after: undefined };
  const left = config.disconnect(before, recorded ?? nothingAdded(file));
  // A file that we made goes too, unless the user has since moved it behind a link.
  const isSpare = (config.isNamedForUs ?? recorded?.isNew) && (left === '' || left === EMPTY_JSON) && !isLink(file);
  return { file, before, after: isSpare ? undefined : left };
}

function kindOfChange({ before, after }: FileChange): Message {
  if (before === undefined) return message('hosts.create-file');
  return message(after === undefined ? 'hosts.delete-file' : 'hosts.change-file');
}

function describe(change: FileChange) {
  const { file, before, after } = change;
  const parts = diffLines(before ?? '', after ?? '');
  const lines = (side: 'added' | 'removed') => parts.flatMap((part) => (part[side] ? splitLines(part.value) : []));
  const reason = kindOfChange(change);
  return { file, description: wordMessage(reason), reason, removed: lines('removed'), added: lines('added') };
}

function stillConnected(elsewhere: Addition[]): Message[] {
  const holding = elsewhere.filter(({ file }) => unlessFailed(() => readUserFile(file))?.includes('ledgerbar'));
  const folders = new Set(holding.map(({ file }) => dirname(file)));
  return folders.size > 0 ? [message('hosts.still-connected', { folders: [...folders] })] : [];
}

const isChange = ({ before, after }: FileChange) => before !== after;

/**
 * Works out what connecting a host, or disconnecting it, would change in the folder that the environment names.
 * Nothing is written before `apply`, whose `finish` is a last step that succeeds or fails with the rest.
 */
export async function planConnection(
  host: HostId,
  isWanted: boolean,
  options: Omit<ConnectOptions, 'taskList'> & { taskList?: boolean },
) {
  const { home, env } = options;
  const { name, loadSetup } = hostWithId(host);
  const { setup } = await loadSetup();
  const recordPath = recordFile(home, host);
  const { current: record, keepDamaged } = readJsonToReplace(recordPath, recordSchema);
  const recordBefore = readUserBytes(recordPath)?.toString();
  const recordedFor = ({ file }: ConfigFile) =>
    record?.additions.find((each) => realPath(each.file) === realPath(file));

  const recordedHere = setup
    .filesFor({ home, env, taskList: false })
    .configs.flatMap((each) => recordedFor(each) ?? []);
  const hadTaskList = recordedHere.some((addition) => setup.turnsOnTaskList?.(addition));
  const taskList = options.taskList ?? hadTaskList;
  const { ownFiles, configs } = setup.filesFor({ home, env, taskList });
  const planned = configs.map((config) => (isWanted ? planConnect : planDisconnect)(config, recordedFor(config)));
  const hostChanges = planned.filter(isChange);
  // The entries as they were written, so that turning the task list off is not taken for an edit of the user's.
  const written = setup.filesFor({ home, env, taskList: hadTaskList }).configs;
  const copies = written.flatMap((config) => {
    const change = hostChanges.find(({ file }) => file === config.file);
    return change ? copyIfEdited(config, change, recordedFor(config) ?? nothingAdded(config.file), home) : [];
  });

  const elsewhere = record?.additions.filter((each) => !recordedHere.includes(each)) ?? [];
  const additions = [...elsewhere, ...planned.flatMap(({ addition }) => addition ?? [])];
  const recordAfter = additions.length > 0 ? JSON.stringify({ additions }, null, 2) : undefined;
  const recordChange = { file: recordPath, before: recordBefore, after: recordAfter };

  const notes = [
    ...copies.map(({ file }) => message('hosts.copy-kept', { file })),
    ...(isWanted ? [setup.nextStep(name)] : stillConnected(elsewhere)),
  ];

  async function apply(finish?: () => Promise<void>): Promise<void> {
    keepDamaged();
    const ownChanges = () =>
      Object.entries(ownFiles).map(([file, text]) => ({ file, before: readUserFile(file), after: text() }));
    // In this order, a crash never leaves a change in a host's file that the record does not know.
    // Our plugin files stay on disconnecting: another folder of the host's, or a running session, may use them.
    const changes = isWanted ? [...ownChanges(), recordChange, ...hostChanges] : [...hostChanges, recordChange];
    await replaceAll([...copies, ...changes].filter(isChange), async () => {
      if (isWanted) writeLauncher(home, env);
      await finish?.();
    });
  }

  return {
    changes: hostChanges.map(describe),
    ownFiles: isWanted ? [launcherPath(home), ...Object.keys(ownFiles)] : [],
    /** What the user should know afterwards, as messages and in English. */
    reasons: notes,
    advice: notes.map((note) => wordMessage(note)).join(' '),
    apply,
  };
}

/** After an upgrade or a move, points the launcher at this version and renews our own plugin files. */
export async function renewConnections(home: string, env: NodeJS.ProcessEnv): Promise<void> {
  if (isPassingPlace(packageRoot(), process.platform)) return;
  if (existsSync(launcherPath(home))) writeLauncher(home, env);
  renewCommands(home, env);
  const isInUse = (host: HostId) => existsSync(pluginFolder(home, host)) || existsSync(recordFile(home, host));
  for (const host of HOSTS.filter(({ id }) => isInUse(id))) {
    const { setup } = await host.loadSetup();
    for (const [file, text] of staleFiles(setup.filesFor({ home, env, taskList: false }).ownFiles)) {
      mkdirSync(dirname(file), { recursive: true });
      replaceFile(file, text());
    }
  }
}
