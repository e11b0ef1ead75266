import type { VariablesByHost } from '../agents/sessions/caller';
import { SAMPLE_HOST } from '../repos/sample';
import { claude } from './claude/host';
import { codex } from './codex/host';
import { copilot } from './copilot/host';
import { cursor } from './cursor/host';
import { dsh } from './dsh/host';
import { gemini } from './gemini/host';
import type { Host } from './host';
import { opencode } from './opencode/host';

/** To add a host, give it a folder and name it here. */
export const HOSTS = [claude, codex, dsh, cursor, gemini, copilot, opencode];

export type HostId = (typeof HOSTS)[number]['id'];
export const HOST_IDS = HOSTS.map(({ id }) => id);

/** For an id from outside, such as a session file's. */
export const findHost = (id: string | undefined): Host<HostId> | undefined => HOSTS.find((host) => host.id === id);

export const hostNameOf = (id: string | undefined): string | undefined =>
  id === SAMPLE_HOST.id ? SAMPLE_HOST.name : findHost(id)?.name;

export const hostWithId = (id: HostId): Host<HostId> => findHost(id) as Host<HostId>;

export const SHELL_VARIABLES: VariablesByHost = new Map(
  HOSTS.flatMap(({ id, hooks }) => (hooks ? [[id, hooks.shellVariables] as const] : [])),
);
