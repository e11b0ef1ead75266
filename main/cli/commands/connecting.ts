import * as z from 'zod/mini';
import { hasScan } from '../../hosts/host';
import { HOST_IDS, type HostId, hostWithId } from '../../hosts/list';
import { call } from '../../operations/call';
import { connectOperations as operations } from '../../operations/connect/contract';
import { type Context, failureOf, type OutputOf, type Reply } from '../../operations/define';
import { readSettings } from '../../settings/settings';
import { refusal } from '../../text/refusal';
import { command, declined, type Input } from '../command';
import { repairLines } from '../print-task';
import { confirm, isInteractive, paint, print, safeCopy } from '../terminal';

type Change = OutputOf<typeof operations.connect>;
type HostOperation = typeof operations.connect;

/** What happened to the hosts that were found. One whose settings cannot be changed does not hold up the others. */
interface Changes {
  hosts: Change[];
  failures: { host: HostId; message: string }[];
  isApplied: boolean;
}

const SCAN_QUESTION =
  'After each long reply, send its end, your last message and the titles of parked items to a small model, to catch deferred work? It uses your Claude login and costs usage.';
const NOT_APPLIED = 'Nothing was changed. Add --yes to make these changes.';

function changeLines({ changes, ownFiles }: Change): string[] {
  const own =
    ownFiles.length > 0 ? ['Ledgerbar’s own files:', ...ownFiles.map((file) => paint('dim', `  ${file}`))] : [];
  return [...(changes.length > 0 ? repairLines(changes, Infinity) : ['The host’s settings need no change.']), ...own];
}

const nameOf = (host: HostId) => hostWithId(host).name;
const previewLines = ({ hosts }: Changes) =>
  hosts.flatMap((change) => [paint('bold', nameOf(change.host)), ...changeLines(change), '']);
const failureLines = ({ failures }: Changes) =>
  failures.map(({ host, message }) => paint('red', `${nameOf(host)} cannot be connected. ${message}`));

async function withOffers(input: Input, ids: HostId[], context: Context): Promise<Input> {
  const offers = { ...input };
  const hosts = ids.map(hostWithId);
  if (hosts.some((host) => host.hasTaskList)) {
    offers.taskList ??= await confirm('Turn on the host’s own task list, so that what it leaves undone is parked?');
  }
  if (hosts.some(hasScan) && !readSettings(context.home).scanEnabled) offers.scan ??= await confirm(SCAN_QUESTION);
  return offers;
}

async function changeOne(operation: HostOperation, given: Input, context: Context, isAgreed: boolean) {
  if (isAgreed || !isInteractive()) return call(operation, { ...given, preview: !isAgreed }, context);
  const named = HOST_IDS.filter((id) => id === given.host);
  const input = operation === operations.connect ? await withOffers(given, named, context) : given;
  const preview = await call(operation, { ...input, preview: true }, context);
  if (!preview.ok) return preview;
  print(changeLines(safeCopy(preview.value)));
  if (!(await confirm('Make these changes?'))) return declined();
  const reply = await call(operation, input, context);
  return reply.ok ? { ...reply, value: { ...reply.value, changes: [], ownFiles: [], isShown: true } } : reply;
}

async function connectEach(ids: HostId[], input: Input, context: Context): Promise<Changes> {
  const result: Changes = { hosts: [], failures: [], isApplied: !input.preview };
  for (const host of ids) {
    const reply = await call(operations.connect, { ...input, host }, context);
    if (reply.ok) result.hosts.push(reply.value);
    else result.failures.push({ host, message: reply.message });
  }
  return result;
}

async function connectInstalled(given: Input, context: Context, isAgreed: boolean): Promise<Reply<Changes>> {
  const found = await call(operations['hosts.installed'], {}, context);
  if (!found.ok) return found;
  const ids = found.value;
  if (ids.length === 0) return failureOf(refusal('check.none-installed', { choices: HOST_IDS }));
  if (isAgreed || !isInteractive()) {
    return { ok: true, value: await connectEach(ids, { ...given, preview: !isAgreed }, context) };
  }
  print(`Found ${ids.map(nameOf).join(', ')}.`);
  const input = await withOffers(given, ids, context);
  const preview = await connectEach(ids, { ...input, preview: true }, context);
  if (preview.hosts.length === 0) return { ok: true, value: preview };
  print([...previewLines(safeCopy(preview)), ...failureLines(safeCopy(preview))]);
  if (!(await confirm('Make these changes?'))) return declined();
  const shown = preview.hosts.map(({ host }) => host);
  const done = await connectEach(shown, input, context);
  const value = { ...done, failures: [...preview.failures, ...done.failures], isShown: true };
  return { ok: true, value };
}

function resultLines(result: Change | Changes): string[] {
  const isShown = 'isShown' in result;
  if (!('hosts' in result)) {
    return [...(isShown ? [] : changeLines(result)), result.isApplied ? `Done. ${result.advice}`.trim() : NOT_APPLIED];
  }
  const done = result.hosts.map(({ host, advice }) => `Connected ${nameOf(host)}. ${advice}`);
  const pending = result.hosts.length > 0 ? [NOT_APPLIED] : [];
  return [...(isShown ? [] : previewLines(result)), ...failureLines(result), ...(result.isApplied ? done : pending)];
}

const shared = {
  words: ['host'],
  hidden: ['preview'],
  asks: true,
  print: resultLines,
  isFailure: (result: Change | Changes) => !result.isApplied || ('failures' in result && result.failures.length > 0),
};

export const connect = command<Change | Changes>(
  {
    ...operations.connect,
    summary: 'Give an agent host the tools and hooks. With no host, all that are installed.',
    input: z.partial(operations.connect.input, { host: true }),
  },
  {
    ...shared,
    examples: ['connect', 'connect claude', 'connect codex --task-list --yes'],
    run: (given, context, isAgreed) =>
      given.host === undefined
        ? connectInstalled(given, context, isAgreed)
        : changeOne(operations.connect, given, context, isAgreed),
  },
);

async function askWhichHost(context: Context): Promise<Reply<Change>> {
  const found = await call(operations.connections, {}, context);
  if (!found.ok) return found;
  const choices = found.value.filter(({ isConnected }) => isConnected).map(({ host }) => host);
  if (choices.length === 0) return failureOf(refusal('check.none-connected', { choices: HOST_IDS }));
  return failureOf(refusal('check.which-host', { choices }));
}

export const disconnect = command<Change>(operations.disconnect, {
  ...shared,
  examples: ['disconnect claude'],
  run: (given, context, isAgreed) =>
    given.host === undefined
      ? askWhichHost(context)
      : changeOne(operations.disconnect as HostOperation, given, context, isAgreed),
});
