import * as z from 'zod/mini';
import { HOSTS } from '../connect/names';
import { ANYONE, type Context, define } from './define';
import { flag } from './fields';

const host = z.enum(HOSTS);
const connection = () => import('../connect/connection');

async function change(
  input: { host: (typeof HOSTS)[number]; preview?: boolean; taskList?: boolean },
  isWanted: boolean,
  { home, env }: Context,
) {
  const { apply, ...plan } = (await connection()).planConnection(input.host, isWanted, {
    home,
    env,
    taskList: input.taskList,
  });
  if (!input.preview) apply();
  return { ...plan, host: input.host, isApplied: !input.preview };
}

export const connectOperations = {
  connect: define({
    summary: 'Give an agent host the tools and hooks.',
    input: z.strictObject({ host, taskList: flag, scan: flag, preview: flag }),
    callers: ANYONE,
    async run(input, context) {
      const result = await change(input, true, context);
      if (input.scan !== undefined && !input.preview)
        await (await import('../settings/settings')).saveSettings(context.home, { scanEnabled: input.scan });
      return result;
    },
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
      message: (await import('../connect/command')).installCommands(home, env),
    }),
  }),

  connections: define({
    summary: 'Say which hosts are connected.',
    input: z.strictObject({}),
    callers: ANYONE,
    async run(_input, { home }) {
      const { isConnected } = await connection();
      return HOSTS.map((name) => ({ host: name, isConnected: isConnected(home, name) }));
    },
  }),
};
