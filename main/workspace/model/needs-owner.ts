// A task blocked with `todo_ask` says whom it waits for. Any other has only the words that it was blocked with.
import type { Task } from '../../ledger/format/task';

const ASKS = /\?(?![\w=&])|？/;
const NAMES_OWNER =
  /\b(you|your|(?<!code )owner|the user|human|please)\b|[你您]|请(?!求)|(等待?|需要?|由)(用户|负责人)/i;
const WANTS_DECISION =
  /\b(approv\w+|deci(de|sion)s?|confirm\w*|choose|choice|sign-?off|go-ahead|permission|credentials?|password|keys?|token)\b|确认|批准|审批|决定|选择|授权|密钥|密码|凭据/i;
const NAMES_OUTSIDER =
  /\b(upstream|vendor|supplier|provider|third.party|maintainers?|team|support|legal|finance|store)\b|上游|供应商|服务商|第三方|团队|法务|财务|对方/i;

const addressesOwner = (text: string) => ASKS.test(text) || NAMES_OWNER.test(text);

/** Whether a blocked task waits for the owner, and not only for a predecessor or for somebody else. */
export function isBlockedOnOwner({ question, blockerCause, dependsOn, lastBlocker, lastProgress }: Task): boolean {
  if (question) return true;
  if (dependsOn.length > 0 && blockerCause !== 'manual') return addressesOwner(lastBlocker ?? '');
  // An agent often blocks a task with a note, and leaves the Blocker section empty.
  const reason = lastBlocker ?? (lastProgress?.feedback ? undefined : lastProgress?.text);
  // With no reason on record, nobody but the owner would ever look at it again.
  if (reason === undefined) return true;
  return addressesOwner(reason) || (WANTS_DECISION.test(reason) && !NAMES_OUTSIDER.test(reason));
}
