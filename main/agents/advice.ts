import type { Advice } from '../text/message';

/** For agents, whether a tool or a hook tells them. */
export const toolAdvice: Advice = {
  init: 'todo_init creates one.',
  repair: 'Call todo_doctor with fix.',
  'trust-link': 'The owner can allow it with "ledgerbar trust <link>".',
  'edit-dependencies': 'todo_edit changes its depends_on.',
};
