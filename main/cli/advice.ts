import { type Advice, TRUST_LINK_ADVICE } from '../text/message';

export const commandAdvice: Advice = {
  init: '"ledgerbar init" creates one.',
  repair: 'Run "ledgerbar doctor --fix".',
  'trust-link': TRUST_LINK_ADVICE,
  'append-memory': '"ledgerbar memory append" creates it.',
  'choose-line': 'Say which with --line.',
  'read-revision': 'Give --expected-revision, from "ledgerbar memory read".',
  'list-backups': '"ledgerbar memory list-revisions" gives the names.',
  'list-items': '"ledgerbar parked list" gives the ids.',
  'store-key': 'Store one with "ledgerbar parked key".',
  'ask-for-signoff':
    'Hand the task in with "ledgerbar submit <slug> <summary>", and the owner will sign it off. If they did just close it, quote only their exact words.',
  'take-over': 'Choose another task, or if the owner wants you on this one, run "ledgerbar claim <slug> --take-over".',
  'read-plan': '',
  'edit-dependencies': 'Or change what it waits for with "ledgerbar edit <slug> --depends-on".',
};
