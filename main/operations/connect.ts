import * as z from 'zod/mini';
import { HOSTS } from '../hosts/names';
import { ANYONE, type Context, define } from './define';
import { flag } from './fields';

const host = z.enum(HOSTS);
const connection = () => import('../hosts/connection');

async function change(
  input: { host: (typeof HOSTS)[number]; preview?: boolean; taskList?: boolean; scan?: boolean },
  isWanted: boolean,
  { home, env }: Context,
) {
  const { apply, ...plan } = (await connection()).planConnection(input.host, isWanted, {
    home,
    env,
    taskList: input.taskList,
  });
  async function saveScan(): Promise<void> {
    if (input.scan === undefined) return;
    await (await import('../settings/save')).saveSettings(home, { scanEnabled: input.scan });
  }
  if (!input.preview) await apply(saveScan);
  return { ...plan, host: input.host, isApplied: !input.preview };
}

export const connectOperations = {
  connect: define({
    summary: 'Give an agent host the tools and hooks.',
    input: z.strictObject({ host, taskList: flag, scan: flag, preview: flag }),
    callers: ANYONE,
    run: (input, context) => change(input, true, context),
  }),

  disconnect: define({
    summary: 'Take out of a host’s settings what connect put there.',
    input: z.strictObject({ host, preview: flag }),
    callers: ANYONE,
    run: (input, context) => change(input, false, context),
  }),

  'install-command': define({
    summary: 'Put ledgerbar and todo-context on your PATH.',
    input: z.strictObject({}),
    callers: ANYONE,
    run: async (_input, { home, env }) => ({
      message: (await import('../hosts/command')).installCommands(home, env),
    }),
  }),

  connections: define({
    summary: 'Say which hosts are connected.',
    input: z.strictObject({}),
    callers: ANYONE,
    async run(_input, { home, env }) {
      const { connectionOf } = await connection();
      return HOSTS.map((name) => connectionOf(name, home, env));
    },
  }),
};
