import { type Advice, TRUST_LINK_ADVICE } from '../text/message';

/** For agents, whether a tool or a hook tells them. */
export const toolAdvice: Advice = {
  init: 'todo_init creates one. If the project is in another folder, give that as root.',
  repair: 'Call todo_doctor with fix.',
  'trust-link': TRUST_LINK_ADVICE,
  'append-memory': 'memory_append creates it.',
  'choose-line': 'Say which with line.',
  'read-revision': 'Give expectedRevision, from memory_read.',
  'list-backups': 'memory_list_revisions gives the names.',
  'list-items': 'list_items gives the ids.',
  'store-key': 'The owner can store one with "ledgerbar parked key".',
  'ask-for-signoff':
    'Hand the task in with todo_submit, and the owner will sign it off. If they did just close it, quote only their exact words.',
  'take-over': 'Choose another task. If the owner wants you on this one, call todo_start with take_over.',
  'read-plan': 'todo_read lists the ids.',
  'edit-dependencies': 'Or change its depends_on with todo_edit.',
};
