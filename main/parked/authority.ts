import { isOpen, type Item, notesOf, type Origin, titleOf } from './item';
import { type Message, message } from '../text/message';

export type Fields = Partial<Pick<Item, 'title' | 'body' | 'kind' | 'status'>>;

/** The owner wrote it or decided on it. The original plugin records an approval only as a note. */
export const isOwners = (item: Item): boolean =>
  item.origin === 'human' ||
  item.ownerDecided === true ||
  notesOf(item).some(({ by, text }) => by === 'human' && text === 'approved');

/** The mark holds for one version of the item, because the original plugin carries it along whoever saves. */
export const isClosedByAgent = (item: Item): boolean => !isOpen(item) && item.agentClosedAt === item.updatedAt;

/** Dropped or rejected by the owner, so an agent may not bring it back as a new item either. */
export const isTurnedDown = (item: Item): boolean =>
  item.status === 'dropped' && !isClosedByAgent(item) && (isOwners(item) || item.kind === 'proposal');

/** Why an agent may not make a change, if it may not. It may always add a note. */
export function whyAgentMayNot(item: Item, fields: Fields): Message | undefined {
  const current = { ...item, title: titleOf(item) };
  const changed = (['title', 'body', 'kind', 'status'] as const).filter(
    (key) => fields[key] !== undefined && fields[key] !== current[key],
  );
  if (changed.length === 0) return undefined;
  if (!isOpen(item) && !isClosedByAgent(item)) {
    return message('parked.owner-reopens', { id: item.id, status: item.status });
  }
  if (item.kind === 'proposal' && changed.includes('kind')) return message('parked.owner-approves', { id: item.id });
  if (isOwners(item) && changed.some((key) => key !== 'status' || fields.status === 'dropped')) {
    return message('parked.owner-rewords', { id: item.id });
  }
  return undefined;
}

/** The record of who decided what, as it stands after a change made at `at`. */
export function marksAfter(item: Item, fields: Fields, by: Origin, at: string) {
  const isDecision = by === 'human' && [fields.title, fields.body, fields.kind, fields.status].some(isGiven);
  const wasAgents = isOpen(item) ? by === 'agent' : isClosedByAgent(item);
  const isClosed = !isOpen({ status: fields.status ?? item.status });
  return {
    ownerDecided: isDecision || item.ownerDecided,
    agentClosedAt: isClosed && wasAgents && !isDecision ? at : undefined,
  };
}

const isGiven = (value: string | undefined) => value !== undefined;
