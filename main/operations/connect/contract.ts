import * as z from 'zod/mini';
import type { ConnectionCheck } from '../../hosts/check/check';
import type { Connection, planConnection } from '../../hosts/connection';
import { HOST_IDS, type HostId } from '../../hosts/list';
import type { Message } from '../../text/message';
import { ANYONE, contracts, type Result, returns } from '../define';
import { about, flag } from '../fields';

const host = z.enum(HOST_IDS);

type HostChange = Omit<Result<typeof planConnection>, 'apply'> & { host: HostId; isApplied: boolean };

export const connectOperations = contracts('connect', {
  connect: {
    summary: 'Give an agent host the tools and hooks.',
    input: z.strictObject({
      host,
      taskList: about('Turn on the host’s own task list', flag),
      scan: about('Agree to the end-of-turn scan, which sends text to a model', flag),
      preview: flag,
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<HostChange>(),
  },

  disconnect: {
    summary: 'Take out of a host’s settings what connect put there.',
    input: z.strictObject({ host, preview: flag }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<HostChange>(),
  },

  'install-command': {
    summary: 'Put ledgerbar and todo-context on your PATH.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'writes',
    output: returns<{ message: string; reason: Message }>(),
  },

  connections: {
    summary: 'Say which hosts are connected.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Connection[]>(),
  },

  'connections.check': {
    summary: 'Run each connection’s launcher, MCP server and hook, and say what is wrong.',
    input: z.strictObject({}),
    callers: ANYONE,
    // What it starts fills the cache of compiled code.
    effect: 'writes',
    output: returns<{ ok: boolean; agents: ConnectionCheck[] }>(),
  },

  'hosts.installed': {
    summary: 'Say which hosts are installed.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<HostId[]>(),
  },
});
