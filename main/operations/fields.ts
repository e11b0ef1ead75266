import * as z from 'zod/mini';
import { limits } from '../fs/limits';
import { type Message, message } from '../text/message';
import { normalise } from '../text/text';
import { LANGUAGES } from '../text/language';
import { PRIORITIES } from '../ledger/priority';
import { BLOCKER_CAUSES, STATES } from '../ledger/states';

/** A check that stays out of the schemas that agents are sent. `parseInput` reports its fault. */
function rule<Value>(holds: (value: Value) => boolean, fault: Message) {
  return z.refine<Value>(holds, { params: { fault }, abort: true });
}

/** A NUL makes git treat the whole file as binary, and half a surrogate pair cannot be stored as UTF-8. */
const isText = (value: string) => !value.includes('\0') && !/\p{Surrogate}/u.test(value);

function cleanText(limit: number) {
  return z.string().check(
    rule<string>((value) => value.length <= limit, message('input.too-long', { limit })),
    rule(isText, message('input.not-text-character')),
    z.overwrite(normalise),
  );
}

/** Says what a field is for, in command help and to agents. Every byte goes with each of an agent's requests. */
export function about<Field extends z.ZodMiniType>(description: string, field: Field): Field {
  return field.check(z.describe(description));
}

const notBlank = rule<string>((value) => value !== '', message('input.blank'));

export const anyText = cleanText(limits.textCharacters);
export const text = anyText.check(notBlank);
export const anyTitle = cleanText(limits.titleCharacters);
export const title = anyTitle.check(notBlank);

export function listOf<Item extends z.ZodMiniType>(item: Item) {
  const limit = limits.listItems;
  return z.array(item).check(rule<unknown[]>((items) => items.length <= limit, message('input.too-many', { limit })));
}

/** Checked where it becomes a path. */
export const slug = about('Task id', z.string());
export const root = about('Project path', z.optional(z.string()));
export const state = z.enum(STATES);
export const language = about('Of the headings', z.optional(z.enum(LANGUAGES)));
export const blockerCause = about('Why it is blocked', z.optional(z.enum(BLOCKER_CAUSES)));
export const files = about('Related paths', z.optional(listOf(title)));
export const priority = about('Orders lists', z.optional(z.enum(PRIORITIES)));
export const version = z.optional(z.string());

export const taskContent = {
  goal: about('The outcome', z.optional(anyText)),
  subtasks: about('Steps', z.optional(listOf(text))),
  criteria: about('For acceptance', z.optional(listOf(text))),
  blocker: about('What it waits for', z.optional(anyText)),
  files,
  depends_on: about('Slugs to wait for', z.optional(listOf(z.string()))),
};

export const word = z.optional(z.string());
export const flag = z.optional(z.boolean());
export const between = (least: number, most: number) => z.optional(z.int().check(z.gte(least), z.lte(most)));
