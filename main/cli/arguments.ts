import { parseArgs } from 'node:util';
import * as z from 'zod/mini';
import { closest } from '../text/closest';
import { refusal } from '../text/refusal';

export interface Flag {
  key: string;
  name: string;
  /** A second spelling, which works but is not shown. */
  alias?: string;
  kind: 'text' | 'number' | 'switch' | 'list';
  choices?: string[];
  description?: string;
  isRequired: boolean;
}

const KINDS: Record<string, Flag['kind']> = { number: 'number', boolean: 'switch', array: 'list' };

/** Fields that mean the same have one flag in every command, although the tools name them in two ways. */
const SYNONYMS = [
  { name: 'state', alias: 'status' },
  { name: 'closed', alias: 'archive' },
];

function switchFlag(name: string, description?: string): Flag {
  return { key: name, name, kind: 'switch', isRequired: false, description };
}

export const textFlag = (name: string, key = name): Flag => ({ key, name, kind: 'text', isRequired: false });

export const JSON_FLAG = switchFlag('json', 'Print the result as JSON');
export const YES_FLAG = switchFlag('yes', 'Do not ask first');
export const HELP_FLAG = switchFlag('help');

/** Each field of an operation's input is a flag. */
export function flagsOf(schema: z.ZodMiniObject): Flag[] {
  return Object.entries(schema.shape as Record<string, z.ZodMiniType>).map(([key, field]) => {
    const isRequired = field.def.type !== 'optional';
    const { def } = isRequired ? field : ((field as z.ZodMiniOptional).def.innerType as z.ZodMiniType);
    const choices = def.type === 'enum' ? Object.keys((def as z.core.$ZodEnumDef).entries) : undefined;
    const name = key.replace(/_|(?=[A-Z])/g, '-').toLowerCase();
    return {
      key,
      name,
      ...SYNONYMS.find((synonym) => synonym.name === name || synonym.alias === name),
      kind: KINDS[def.type] ?? 'text',
      choices,
      isRequired,
      description: z.globalRegistry.get(field)?.description,
    };
  });
}

/** No argument can hold a NUL, so it marks one such as "- fixed it" that is text although it starts like a flag. */
const TEXT_MARK = '\0';
const isFlagLike = (argument: string) => /^(--$|--[a-z][\w-]*(=|$)|-[a-z]$)/i.test(argument);
const unmarked = (text: string) => text.replace(TEXT_MARK, '');

function valueOf(flag: Flag, given: string | undefined, isInline: boolean, before: unknown): unknown {
  const named = { flag: `--${flag.name}` };
  if (flag.kind === 'switch') {
    if (given && !/^(true|false|[01])$/.test(given)) throw refusal('cli.not-a-switch', named);
    return given !== 'false' && given !== '0';
  }
  if (given === undefined || (!isInline && isFlagLike(given))) throw refusal('cli.needs-value', named);
  const text = unmarked(given);
  if (flag.kind === 'list') return [...((before as string[] | undefined) ?? []), ...(text ? [text] : [])];
  if (flag.kind === 'number') return /^\d+$/.test(text) ? Number(text) : text;
  return flag.choices ? text.toLowerCase() : text;
}

export function parseArguments(argv: string[], flags: Flag[], shortNames: Record<string, string> = {}) {
  const options = Object.fromEntries(
    flags.flatMap(({ name, alias, kind }) => {
      const short = shortNames[name] ?? (name === 'help' ? 'h' : undefined);
      const option = { type: kind === 'switch' ? ('boolean' as const) : ('string' as const), ...(short && { short }) };
      return (alias ? [name, alias] : [name]).map((spelling) => [spelling, option] as const);
    }),
  );
  const args = argv.map((argument) =>
    argument.startsWith('-') && !isFlagLike(argument) ? TEXT_MARK + argument : argument,
  );
  const values: Record<string, unknown> = {};
  const words: string[] = [];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') words.push(unmarked(token.value));
    if (token.kind !== 'option') continue;
    const flag = flags.find(({ name, alias }) => name === token.name || alias === token.name);
    if (!flag) {
      const meant = closest(token.name, Object.keys(options));
      if (meant) throw refusal('cli.misspelt-flag', { flag: token.rawName, meant: `--${meant}` });
      throw refusal('cli.unknown-flag', { flag: token.rawName });
    }
    values[flag.key] = valueOf(flag, token.value, token.inlineValue ?? false, values[flag.key]);
  }
  return { values, words };
}
