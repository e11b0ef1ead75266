// The panel imports this too, so neither it nor the catalogue may use Node.
import type { Language } from './language';
import { buildCatalogue } from './messages/catalogue';
import type { Entry, Param, Remedy } from './messages/entry';

type Catalogue = ReturnType<typeof buildCatalogue>;
export type MessageId = keyof Catalogue;

/** Something to tell the user, as plain data, so that it can cross processes and be worded in either language. */
export interface Message {
  id: MessageId;
  params?: Record<string, Param | Message>;
}

type ParamsOf<Id extends MessageId> = Parameters<Catalogue[Id]['en']>[0];

/** A message's parameters. Where its wording takes a text, another message can be given. */
export type Given<Id extends MessageId, Params = ParamsOf<Id>> = Params extends object
  ? [params: { [Key in keyof Params]: Params[Key] extends string ? Params[Key] | Nestable<Params[Key]> : Params[Key] }]
  : [];
type Nestable<Text> = string extends Text ? Message : never;

export function message<Id extends MessageId>(id: Id, ...[params]: Given<Id>): Message {
  return { id, params };
}

let catalogue: Catalogue | undefined;

function entryOf({ id }: Message) {
  catalogue ??= buildCatalogue();
  return catalogue[id] as Entry<unknown, string>;
}

const isMessage = (param: Param | Message): param is Message => typeof param === 'object' && 'id' in param;

export function wordMessage(told: Message, language: Language = 'en'): string {
  const params = Object.entries(told.params ?? {}).map(([name, param]) => [
    name,
    isMessage(param) ? wordMessage(param, language) : param,
  ]);
  return entryOf(told)[language](Object.fromEntries(params));
}

const nestedIn = (told: Message): Message[] => Object.values(told.params ?? {}).filter(isMessage);

/** A message with no code of its own takes that of the message inside it. */
export function codeOf(told: Message): string {
  return entryOf(told).code ?? nestedIn(told).map(codeOf)[0] ?? 'error';
}

function remedyOf(told: Message): Remedy | undefined {
  return entryOf(told).remedy ?? nestedIn(told).map(remedyOf).find(Boolean);
}

/** How one front end words each remedy. Empty where it has nothing to add. */
export type Advice = Record<Remedy, string>;

/** A message, followed by a front end's advice on it. */
export function explainMessage(told: Message, advice: Partial<Advice>, language: Language = 'en'): string {
  const remedy = remedyOf(told);
  const sentences = [wordMessage(told, language), remedy && advice[remedy]];
  return sentences.filter(Boolean).join(language === 'zh' ? '' : ' ');
}

export const TRUST_LINK_ADVICE = 'The owner can allow it with "ledgerbar trust <link>".';

/** For an English field of a result that commands and tools share, with the only advice that is the same for both. */
export const inEnglish = (told: Message): string => explainMessage(told, { 'trust-link': TRUST_LINK_ADVICE });

/** Without those that say the same as another. */
export function distinctMessages(messages: Message[]): Message[] {
  return [...new Map(messages.map((told) => [wordMessage(told), told])).values()];
}

/** For a message that was stored, perhaps by another version: whether this one can word it. */
export function isKnownMessage(stored: unknown): stored is Message {
  try {
    return typeof wordMessage(stored as Message) === 'string';
  } catch {
    return false;
  }
}

/**
 * A result as JSON for scripts and agents. Its `reason` and `reasons` hold messages for the panel to translate. They are
 * left out, since the result says the same in English, and the catalogue's ids must stay free to change.
 */
export function jsonWithoutMessages(result: unknown, indent?: number): string {
  const isForPanel = (key: string, value: unknown) => key === 'reasons' || (key === 'reason' && isKnownMessage(value));
  return JSON.stringify(result, (key, value: unknown) => (isForPanel(key, value) ? undefined : value), indent);
}
