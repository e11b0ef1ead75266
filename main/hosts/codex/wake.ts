import type { Waking } from '../host';

export const waking: Waking = {
  kind: 'command',
  args: ({ session, prompt }) => ['queue', `--thread=${session}`, '--message', prompt],
};
