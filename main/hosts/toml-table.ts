import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { Refusal, unlessFailed } from '../text/refusal';
import { type Block, joinWithout, linesOf } from './block-config';

type Tables = Record<string, Record<string, unknown> | undefined>;
type TablePath = [parent: string, name: string];

const BYTE_ORDER_MARK = /^\uFEFF?/;
const parseToml = (text: string) =>
  parse(text.replace(BYTE_ORDER_MARK, ''), { integersAsBigInt: 'asNeeded' }) as Tables;

function tablesOf(text: string, file: string): Tables {
  try {
    return parseToml(text);
  } catch (error) {
    const line = error instanceof TomlError ? `:${error.line}` : '';
    throw new Refusal('unreadable', `${file}${line} is not valid TOML. It was left as it is.`);
  }
}

/** Headers, keys with their values, comments and blank lines. A value may span lines, some of which look like headers. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let pending = '';
  for (const line of linesOf(text)) {
    pending += line;
    if (!unlessFailed(() => parseToml(pending))) continue;
    statements.push(pending);
    pending = '';
  }
  return statements;
}

/** Takes out every statement that is part of the table, however it is spelled and wherever it is. Comments stay. */
function withoutTable(text: string, [parent, name]: TablePath): string {
  const mark = BYTE_ORDER_MARK.exec(text)?.[0] ?? '';
  const statements = statementsOf(text.slice(mark.length));
  let header = '';
  const isInTable = statements.map((statement) => {
    if (/^\s*(#|$)/.test(statement)) return false;
    const isHeader = /^\s*\[/.test(statement);
    if (isHeader) header = statement;
    return parseToml(isHeader ? header : header + statement)[parent]?.[name] !== undefined;
  });
  return mark + joinWithout(statements, (index) => isInTable[index] ?? false);
}

function restOf(tables: Tables, [parent, name]: TablePath) {
  const siblings = Object.entries(tables[parent] ?? {}).filter(([key]) => key !== name);
  return [siblings, Object.entries(tables).filter(([key]) => key !== parent)].map(Object.fromEntries) as unknown[];
}

interface TableOptions extends Pick<Block, 'isWanted' | 'isHostSetting'> {
  body: string;
  isOurs: (table: unknown) => boolean;
}

export function tomlTable(file: string, path: TablePath, { body, isOurs, ...options }: TableOptions): Block {
  const head = `[${path.join('.')}]`;
  const block = `${head}\n${body}`;
  const tableIn = (text: string) => tablesOf(text, file)[path[0]]?.[path[1]];
  return {
    ...options,
    head,
    text: block,
    // The user's own choice for a setting of the host's stands.
    isIn: (text) => (options.isHostSetting ? tableIn(text) !== undefined : isOurs(tableIn(text))),
    assertFits(text) {
      if (unlessFailed(() => parseToml(`${text}\n${block}`))) return;
      const cause = tableIn(text) ? 'it has one that Ledgerbar did not write' : `${path[0]} is written on one line`;
      throw new Refusal('unreadable', `${file} cannot take ${head}, because ${cause}. It was left as it is.`);
    },
    removeFrom(text, isRecorded) {
      if (!isOurs(tableIn(text)) && (!isRecorded || options.isHostSetting)) return text;
      const left = withoutTable(text, path);
      if (isDeepStrictEqual(restOf(tablesOf(left, file), path), restOf(tablesOf(text, file), path))) return left;
      throw new Refusal('unreadable', `${head} shares a line of ${file} with your own settings. Take it out by hand.`);
    },
  };
}
