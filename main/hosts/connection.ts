import { diffLines } from 'diff';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../fs/durable';
import { readJsonToReplace } from '../fs/json';
import { splitLines } from '../text/lines';
import { realPath } from '../fs/paths';
import { isLink } from '../fs/read';
import { errorMessage, unlessFailed } from '../text/refusal';
import { readUserBytes, readUserFile } from '../fs/user-file';
import { type Addition, additionSchema, type ConfigFile, nothingAdded } from './config-file';
import { copyIfEdited } from './edited-copy';
import { type ConnectOptions, pluginFolder, setups, turnsOnTaskList } from './hosts';
import { EMPTY_JSON } from './json-config';
import { launcherPath, writeLauncher } from './launcher';
import { type Host, HOSTS } from './names';
import { type FileChange, replaceAll } from './replace-all';

/** One for each host. It has an addition for each file, in every folder of that host's that is connected. */
const recordSchema = z.object({ additions: z.array(additionSchema) });
const recordFile = (home: string, host: Host) => join(home, 'connections', `${host}.json`);

export interface Connection {
  host: Host;
  isConnected: boolean;
  /** Why that could not be told. */
  problem?: string;
}

/** Connected means that the host's files hold our entries now, and that what those point at is there. */
export function connectionOf(host: Host, home: string, env: NodeJS.ProcessEnv): Connection {
  try {
    const { own, configs } = setups[host]({ home, env, taskList: false });
    const holdOurs = configs.map((config) => config.isConnected(readUserFile(config.file) ?? ''));
    const hasOwnFiles = [launcherPath(home), ...Object.keys(own)].every((file) => existsSync(file));
    return { host, isConnected: hasOwnFiles && holdOurs.every(Boolean) };
  } catch (error) {
    return { host, isConnected: false, problem: errorMessage(error) };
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
  const isSpare = recorded?.isNew && (left === '' || left === EMPTY_JSON) && !isLink(file);
  return { file, before, after: isSpare ? undefined : left };
}

function describe({ file, before, after }: FileChange) {
  const parts = diffLines(before ?? '', after ?? '');
  const lines = (side: 'added' | 'removed') => parts.flatMap((part) => (part[side] ? splitLines(part.value) : []));
  const description = before === undefined ? 'Create' : after === undefined ? 'Delete' : 'Change';
  return { file, description, removed: lines('removed'), added: lines('added') };
}

function stillConnected(elsewhere: Addition[]): string {
  const holding = elsewhere.filter(({ file }) => unlessFailed(() => readUserFile(file))?.includes('ledgerbar'));
  const folders = new Set(holding.map(({ file }) => dirname(file)));
  return folders.size > 0 ? `Ledgerbar is still connected in ${[...folders].join(' and ')}.` : '';
}

const isChange = ({ before, after }: FileChange) => before !== after;

/**
 * Works out what connecting a host, or disconnecting it, would change in the folder that the environment names.
 * Nothing is written before `apply`, whose `finish` is a last step that succeeds or fails with the rest.
 */
export function planConnection(
  host: Host,
  isWanted: boolean,
  options: Omit<ConnectOptions, 'taskList'> & { taskList?: boolean },
) {
  const { home, env } = options;
  const recordPath = recordFile(home, host);
  const { current: record, keepDamaged } = readJsonToReplace(recordPath, recordSchema);
  const recordBefore = readUserBytes(recordPath)?.toString();
  const recordedFor = ({ file }: ConfigFile) =>
    record?.additions.find((each) => realPath(each.file) === realPath(file));

  const recordedHere = setups[host]({ home, env, taskList: false }).configs.flatMap((each) => recordedFor(each) ?? []);
  const taskList = options.taskList ?? recordedHere.some(turnsOnTaskList);
  const { own, configs, advice } = setups[host]({ home, env, taskList });
  const planned = configs.map((config) => (isWanted ? planConnect : planDisconnect)(config, recordedFor(config)));
  const hostChanges = planned.filter(isChange);
  // The entries as they were written, so that turning the task list off is not taken for an edit of the user's.
  const written = setups[host]({ home, env, taskList: recordedHere.some(turnsOnTaskList) }).configs;
  const copies = written.flatMap((config) => {
    const change = hostChanges.find(({ file }) => file === config.file);
    return change ? copyIfEdited(config, change, recordedFor(config) ?? nothingAdded(config.file), home) : [];
  });
  const copyNotes = copies.map(
    ({ file }) => `Ledgerbar’s entries had been changed, so the old file is kept as ${file}.`,
  );

  const elsewhere = record?.additions.filter((each) => !recordedHere.includes(each)) ?? [];
  const additions = [...elsewhere, ...planned.flatMap(({ addition }) => addition ?? [])];
  const recordAfter = additions.length > 0 ? JSON.stringify({ additions }, null, 2) : undefined;
  const recordChange = { file: recordPath, before: recordBefore, after: recordAfter };

  async function apply(finish?: () => Promise<void>): Promise<void> {
    keepDamaged();
    const ownChanges = () =>
      Object.entries(own).map(([file, text]) => ({ file, before: readUserFile(file), after: text() }));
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
    ownFiles: isWanted ? [launcherPath(home), ...Object.keys(own)] : [],
    advice: [...copyNotes, isWanted ? advice : stillConnected(elsewhere)].filter(Boolean).join(' '),
    apply,
  };
}

/** After an upgrade or a move, points the launcher at this version and renews our own plugin files. */
export function renewConnections(home: string, env: NodeJS.ProcessEnv): void {
  if (existsSync(launcherPath(home))) writeLauncher(home, env);
  const isInUse = (host: Host) => existsSync(pluginFolder(home, host)) || existsSync(recordFile(home, host));
  for (const host of HOSTS.filter(isInUse)) {
    for (const [file, text] of Object.entries(setups[host]({ home, env, taskList: false }).own)) {
      if (unlessFailed(() => readUserFile(file)) === text()) continue;
      mkdirSync(dirname(file), { recursive: true });
      replaceFile(file, text());
    }
  }
}
