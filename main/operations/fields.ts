import * as z from 'zod/mini';
import { limits } from '../fs/limits';
import { normalise } from '../text/text';
import { LANGUAGES } from '../text/language';
import { BLOCKER_CAUSES, STATES } from '../ledger/states';

// Limits are refinements rather than length checks so that they stay out of the schemas that agents are sent.
function cleanText(length: number) {
  return z.string().check(
    z.refine((value) => value.length <= length, { error: `is over the limit of ${length} characters`, abort: true }),
    // A NUL makes git treat the whole file as binary, and half a surrogate pair cannot be stored as UTF-8.
    z.refine((value) => !value.includes('\0') && !/\p{Surrogate}/u.test(value), 'holds a character that is not text'),
    z.overwrite(normalise),
  );
}

/** Says what a field is for, in command help and to agents. Every byte goes with each of an agent's requests. */
export function about<Field extends z.ZodMiniType>(description: string, field: Field): Field {
  return field.check(z.describe(description));
}

const notBlank = z.refine<string>((value) => value !== '', 'must not be blank');

export const anyText = cleanText(limits.textCharacters);
export const text = anyText.check(notBlank);
export const anyTitle = cleanText(limits.titleCharacters);
export const title = anyTitle.check(notBlank);

export function listOf<Item extends z.ZodMiniType>(item: Item) {
  const error = `is over the limit of ${limits.listItems} items`;
  return z.array(item).check(z.refine((items) => items.length <= limits.listItems, error));
}

/** Checked where it becomes a path. */
export const slug = z.string();
export const root = about('Project folder', z.optional(z.string()));
export const state = z.enum(STATES);
export const language = about('Of the headings', z.optional(z.enum(LANGUAGES)));
export const blockerCause = about('Why it is blocked', z.optional(z.enum(BLOCKER_CAUSES)));
export const files = about('Related paths', z.optional(listOf(title)));
export const version = z.optional(z.string());

export const taskContent = {
  goal: z.optional(anyText),
  subtasks: z.optional(listOf(text)),
  criteria: about('For acceptance', z.optional(listOf(text))),
  blocker: about('What it waits for', z.optional(anyText)),
  files,
  depends_on: about('Slugs', z.optional(listOf(slug))),
};

export const word = z.optional(z.string());
export const flag = z.optional(z.boolean());
export const between = (least: number, most: number) => z.optional(z.int().check(z.gte(least), z.lte(most)));
