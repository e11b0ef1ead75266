import { type Flag, flagsOf } from './arguments';
import type { Command } from './command';
import { groups } from './commands';
import { paint, table } from './terminal';

function usage(name: string, { operation, words = [] }: Command): string {
  const flags = flagsOf(operation.input);
  const shown = words.map((word) => {
    const key = word.replace('...', '');
    return flags.find((flag) => flag.key === key)?.isRequired && key !== 'action' ? `<${key}>` : `[${key}]`;
  });
  return [name, ...shown].join(' ');
}

function flagRow({ name, kind, choices, isRequired, description }: Flag): string[] {
  const value = kind === 'switch' ? '' : ` <${choices?.join('|') ?? (kind === 'number' ? 'n' : 'text')}>`;
  const notes = [description, isRequired && 'Required', kind === 'list' && 'Repeat for each item; "" gives none'];
  return [`--${name}${value}`, notes.filter(Boolean).join('. ')];
}

export function commandHelp(name: string, chosen: Command, flags: Flag[], subcommands: string[]): string[] {
  const taken = new Set(['help', ...(chosen.words ?? []).map((word) => word.replace('...', ''))]);
  const choiceRows = flags.flatMap(({ key, choices }) =>
    taken.has(key) && choices ? [[key, choices.join(', ')]] : [],
  );
  return [
    chosen.operation.summary,
    '',
    `${paint('bold', 'Usage:')} ledgerbar ${usage(name, chosen)} [flags]`,
    '',
    ...(choiceRows.length > 0 ? [paint('bold', 'Choices'), ...table(choiceRows, '  '), ''] : []),
    paint('bold', 'Flags'),
    ...table(flags.filter(({ key }) => !taken.has(key)).map(flagRow), '  '),
    '',
    paint('bold', 'Examples'),
    ...chosen.examples.map((example) => `  ledgerbar ${example}`),
    ...(subcommands.length > 0
      ? ['', paint('bold', 'See also'), ...subcommands.map((each) => `  ledgerbar ${each}`)]
      : []),
  ];
}

export async function generalHelp(): Promise<string[]> {
  const loaded = await Promise.all(groups.map(async ({ title, load }) => ({ title, ...(await load()) })));
  const rows = loaded.flatMap(({ commands }) =>
    Object.entries(commands).map(([name, each]) => [usage(name, each), each.operation.summary.replace(/\..*/, '')]),
  );
  const lines = table(rows, '  ');
  return [
    `${paint('bold', 'Usage:')} ledgerbar <command> [--root <folder>] [--json]`,
    ...loaded.flatMap(({ title, commands }) => [
      '',
      paint('bold', title),
      ...lines.splice(0, Object.keys(commands).length),
    ]),
    '',
    '"ledgerbar <command> --help" gives flags and examples. With no command, the panel opens.',
    'A text given as "-" is read from standard input.',
    'Exit codes: 0 done, 1 refused or inconsistent ledger, 2 bad arguments.',
  ];
}
