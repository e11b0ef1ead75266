import type { Advice } from '../text/message';

export const commandAdvice: Advice = {
  init: '"ledgerbar init" creates one.',
  repair: 'Run "ledgerbar doctor --fix".',
  'trust-link': 'The owner can allow it with "ledgerbar trust <link>".',
  'edit-dependencies': '"ledgerbar edit <slug> --depends-on" changes what it waits for.',
};
