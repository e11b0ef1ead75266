import { isDeepStrictEqual } from 'node:util';
import { refusal } from '../text/refusal';
import { STATES } from '../ledger/states';
import { checklistLine, itemsIn } from './list-argument';

/** The part of JSON Schema that tools use. */
interface Parameter {
  type?: string;
  description?: string;
  enum?: readonly string[];
  minimum?: number;
  maximum?: number;
  items?: Parameter;
}

export interface Parameters {
  properties: Record<string, Parameter>;
  required?: string[];
}

const STATE_KEYS = ['state', 'status', 'from'];
const CHECKLIST_KEYS = ['subtasks', 'criteria'];
/** In these tools `status` filters a list, and models ask for all the open tasks with these words. */
const LISTING_TOOLS = ['todo_list', 'todo_context'];
const EVERY_STATE = ['all', 'any', 'open', 'active'];
const DONE = ['done', 'completed', 'complete', 'finished'];
/** Tasks, plan steps and parked items each have their own word for a state, and models mix them up. */
const SAME_STATES = [
  ['todo', 'pending', 'open', 'notstarted'],
  ['doing', 'inprogress', 'started', 'active', 'wip'],
  ['review', 'inreview', 'needsreview', 'readyforreview'],
  ['dropped', 'cancelled', 'canceled'],
  DONE,
];

const folded = (word: string) => word.toLowerCase().replace(/[\s_-]/g, '');
const spelled = (choices: readonly string[], word: string) => choices.find((each) => folded(each) === folded(word));

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  if (typeof value === 'object' && value !== null) return Object.values(value).every(isEmpty);
  return value === null || value === undefined;
}

function stateOf(key: string, word: string, choices: readonly string[]): string {
  const synonyms = SAME_STATES.find((group) => group.includes(folded(word))) ?? [folded(word)];
  const state = choices.find((choice) => synonyms.includes(folded(choice)));
  if (state === undefined && synonyms === DONE) {
    throw refusal('mcp.never-done', { key, choices, word, tool: 'todo_complete' });
  }
  return state ?? word;
}

/** The value in the type that its parameter has. What cannot be converted is left for the operation to refuse. */
function converted(key: string, value: unknown, parameter: Parameter): unknown {
  const { type, items = {}, enum: choices } = parameter;
  if (type === 'array') {
    const list: unknown[] = typeof value === 'string' ? itemsIn(key, value) : [value].flat();
    const entries = CHECKLIST_KEYS.includes(key) ? list.map(checklistLine) : list;
    return entries.filter((item) => !isEmpty(item)).map((item) => converted(key, item, items));
  }
  if (type === 'string' && typeof value === 'number') return String(value);
  if (typeof value !== 'string' || isEmpty(value)) return value;
  if (type === 'integer') return /^\s*\d+\s*$/.test(value) ? Number(value) : value;
  if (type === 'boolean') return /^(true|false)$/.test(folded(value)) ? folded(value) === 'true' : value;
  if (STATE_KEYS.includes(key)) return stateOf(key, value, choices ?? STATES);
  return spelled(choices ?? [], value) ?? value;
}

function keyFor(name: string, keys: string[]): string {
  const twin = new Map([
    ['state', 'status'],
    ['status', 'state'],
  ]).get(folded(name));
  return spelled(keys, name) ?? keys.find((key) => key === twin) ?? name;
}

/** Some models fill in every parameter, with an empty value or a zero for those that they do not mean. */
function isFiller(value: unknown, parameter: Parameter | undefined, isRequired: boolean): boolean {
  // Required text is meant even when empty, and the operation says whether it may be.
  if (isRequired && typeof value === 'string' && !parameter?.enum) return false;
  return isEmpty(value) || (value === 0 && (parameter?.minimum ?? 0) > 0);
}

const asksForEveryState = (tool: string, key: string, value: unknown) =>
  LISTING_TOOLS.includes(tool) && key === 'status' && typeof value === 'string' && EVERY_STATE.includes(folded(value));

/** Turns `clear` into the empty values by which operations erase a field. */
function withCleared({ clear, ...input }: Record<string, unknown>, { properties }: Parameters) {
  const clearable = properties.clear?.items?.enum ?? [];
  for (const name of clear as unknown[]) {
    const key = clearable.find((each) => each === name);
    if (key === undefined) throw refusal('mcp.not-clearable', { choices: clearable });
    if (!isEmpty(input[key])) throw refusal('mcp.given-and-cleared', { key });
    input[key] = properties[key]?.type === 'array' ? [] : '';
  }
  return input;
}

/** An operation's input, from arguments in the shapes that models really send. */
export function inputFrom(
  tool: string,
  given: Record<string, unknown>,
  parameters: Parameters,
): Record<string, unknown> {
  const properties = new Map(Object.entries(parameters.properties));
  const values = new Map<string, unknown>();
  for (const [name, raw] of Object.entries(given)) {
    const key = keyFor(name, [...properties.keys()]);
    if (asksForEveryState(tool, key, raw)) continue;
    const parameter = properties.get(key);
    const value = parameter ? converted(key, raw, parameter) : raw;
    if (isFiller(value, parameter, name === key && (parameters.required?.includes(key) ?? false))) continue;
    if (values.has(key) && !isDeepStrictEqual(values.get(key), value)) {
      throw refusal('mcp.given-twice', { key });
    }
    values.set(key, value);
  }
  const input = Object.fromEntries(values);
  return properties.has('clear') && values.has('clear') ? withCleared(input, parameters) : input;
}
