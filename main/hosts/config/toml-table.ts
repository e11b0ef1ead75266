import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { usualLineEnd } from '../../text/lines';
import { refusal, unlessFailed } from '../../text/refusal';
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
    throw refusal('hosts.invalid-toml', { place: error instanceof TomlError ? `${file}:${error.line}` : file });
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
  const byteOrderMark = BYTE_ORDER_MARK.exec(text)?.[0] ?? '';
  const statements = statementsOf(text.slice(byteOrderMark.length));
  let header = '';
  const isInTable = statements.map((statement) => {
    if (/^\s*(#|$)/.test(statement)) return false;
    const isHeader = /^\s*\[/.test(statement);
    if (isHeader) header = statement;
    return parseToml(isHeader ? header : header + statement)[parent]?.[name] !== undefined;
  });
  return byteOrderMark + joinWithout(statements, (index) => isInTable[index] ?? false);
}

function restOf(tables: Tables, [parent, name]: TablePath) {
  const siblings = Object.entries(tables[parent] ?? {}).filter(([key]) => key !== name);
  return [siblings, Object.entries(tables).filter(([key]) => key !== parent)].map(Object.fromEntries) as unknown[];
}

interface TableOptions extends Pick<Block, 'isWanted' | 'isHostSetting'> {
  body: string;
  /** A line that goes before the body, and is also added to a table of ours that lacks its key. */
  addedLine?: string;
  isOurs: (table: unknown) => boolean;
}

export function tomlTable(file: string, path: TablePath, { body, addedLine, isOurs, ...options }: TableOptions): Block {
  const head = `[${path.join('.')}]`;
  const block = [head, addedLine, body].filter(Boolean).join('\n');
  const tableIn = (text: string) => tablesOf(text, file)[path[0]]?.[path[1]];
  return {
    ...options,
    head,
    text: block,
    // The user's own choice for a setting of the host's stands.
    isIn: (text) => (options.isHostSetting ? tableIn(text) !== undefined : isOurs(tableIn(text))),
    completeIn(text) {
      if (addedLine === undefined) return text;
      const withLine = (statement: string) =>
        statement.trim() === head ? statement + addedLine + usualLineEnd(text) : statement;
      const completed = statementsOf(text).map(withLine).join('');
      // TOML refuses a key that is there already.
      return unlessFailed(() => parseToml(completed)) ? completed : text;
    },
    assertFits(text) {
      if (unlessFailed(() => parseToml(`${text}\n${block}`))) return;
      if (tableIn(text)) throw refusal('hosts.table-taken', { file, table: head });
      throw refusal('hosts.table-inline', { file, table: head, parent: path[0] });
    },
    removeFrom(text, isRecorded) {
      if (!isOurs(tableIn(text)) && (!isRecorded || options.isHostSetting)) return text;
      const left = withoutTable(text, path);
      if (isDeepStrictEqual(restOf(tablesOf(left, file), path), restOf(tablesOf(text, file), path))) return left;
      throw refusal('hosts.table-shares-line', { file, table: head });
    },
  };
}
