import { claimOperations as operations } from '../../operations/claims/contract';
import { command } from '../command';

export const commands = {
  claim: command(operations.claim, {
    words: ['slug', 'title...'],
    examples: [
      'claim refund-api',
      'claim refund-log "Log refunds" --goal "Each refund is logged" --criteria "No card numbers"',
      'claim refund-api --take-over',
    ],
  }),
  ask: command(operations.ask, {
    words: ['slug', 'question...'],
    examples: ['ask refund-api "Refund the shipping too?" --options Yes --options "Only in full refunds"'],
  }),
  submit: command(operations.submit, {
    words: ['slug', 'summary...'],
    examples: ['submit refund-api "Partial refunds work. 14 tests pass." --met 1,2'],
  }),
};
