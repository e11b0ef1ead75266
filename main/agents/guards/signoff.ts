import { explainMessage, message } from '../../text/message';
import { toolAdvice } from '../advice';
import { PROCEED, type Verdict } from '../events';
import { isQuoteOfOwner } from '../sessions/signoff';

export function checkSignoff(home: string, sessionId: string, signoff: string): Verdict {
  if (isQuoteOfOwner(home, sessionId, signoff)) return PROCEED;
  return { kind: 'deny', reason: explainMessage(message('agents.signoff-not-owners'), toolAdvice) };
}
