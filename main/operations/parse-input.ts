import type * as z from 'zod/mini';
import { type Message, message } from '../text/message';
import { Refusal } from '../text/refusal';

type Issue = z.core.$ZodIssue;

const MOST_ISSUES = 5;

const WANTED_TYPES: Record<string, Message | undefined> = {
  string: message('input.needs-text'),
  number: message('input.needs-number'),
  int: message('input.needs-whole-number'),
  boolean: message('input.needs-switch'),
  array: message('input.needs-list'),
  object: message('input.needs-fields'),
};

function faultOf(issue: Issue): Message | undefined {
  if (issue.input === undefined && issue.code !== 'custom') return message('input.required');
  switch (issue.code) {
    case 'custom':
      return issue.params?.fault as Message | undefined;
    case 'invalid_type':
      return WANTED_TYPES[issue.expected];
    case 'invalid_value':
      return message('input.one-of', { choices: issue.values.map(String) });
    case 'unrecognized_keys':
      return message('input.unknown-fields', { keys: issue.keys });
    case 'too_small':
      return typeof issue.input === 'number' ? message('input.at-least', { limit: Number(issue.minimum) }) : undefined;
    case 'too_big':
      return typeof issue.input === 'number' ? message('input.at-most', { limit: Number(issue.maximum) }) : undefined;
    default:
      return undefined;
  }
}

function messageOf(issue: Issue): Message {
  const fault = faultOf(issue) ?? message('input.not-valid');
  return issue.path.length > 0 ? message('input.field', { field: issue.path.join('.'), fault }) : fault;
}

/** Refuses bad input in the catalogue's words, never in the validator's own. */
export function parseInput<Schema extends z.ZodMiniType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MOST_ISSUES).map(messageOf);
  throw new Refusal(faults.reduceRight((rest, first) => message('input.several', { first, rest })));
}
