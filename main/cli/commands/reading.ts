import * as z from 'zod/mini';
import { claimText } from '../../agents/claim-text';
import { count } from '../../text/format';
import { withPriority } from '../../ledger/priority';
import { wordMessage } from '../../text/message';
import type { Conflict } from '../../ledger/real-conflicts';
import { call } from '../../operations/call';
import { connectOperations } from '../../operations/connect/contract';
import { failureOf, type OutputOf } from '../../operations/define';
import { about, flag } from '../../operations/fields';
import { refusal } from '../../text/refusal';
import { doctorOperations } from '../../operations/doctor/contract';
import { readingOperations as operations } from '../../operations/reading/contract';
import { searchOperations } from '../../operations/search/contract';
import { command, declined } from '../command';
import { checkLines } from '../print-checks';
import { envelopeLines, exitCodeOf } from '../print-envelope';
import { repairLines, taskLines } from '../print-task';
import { type Cell, confirm, isInteractive, paint, print, safeCopy, stateStyles, table } from '../terminal';

type Diagnosis = OutputOf<typeof doctorOperations.doctor>;
type AgentsDiagnosis = OutputOf<(typeof connectOperations)['connections.check']>;

const doctor = {
  ...doctorOperations.doctor,
  summary: 'Check the ledger, or the agents’ connections.',
  input: z.extend(doctorOperations.doctor.input, { agents: about('Try each agent’s connection instead', flag) }),
};

function conflictLines({ file, line, sides, advice }: Conflict): string[] {
  return [
    '',
    paint('bold', `${file}:${line} needs your decision. ${wordMessage(advice)}`),
    ...sides.flatMap(({ label, lines, omitted }) => [
      `  ${wordMessage(label)}:`,
      ...(lines.length > 0 ? lines : ['(nothing)']).map((text) => `    ${text}`),
      ...(omitted > 0 ? [`    and ${count(omitted, 'more line')}`] : []),
    ]),
  ];
}

function doctorLines({ ok, summary, errors, warns, conflicts, repaired, repairs }: Diagnosis): string[] {
  return [
    ...(repaired.length > 0 ? [paint('bold', 'Repaired:'), ...repairLines(repaired), ''] : []),
    ...errors.map((error) => `${paint('red', 'error')}  ${error}`),
    ...warns.map((warning) => `${paint('yellow', 'note')}   ${warning}`),
    ...conflicts.flatMap(conflictLines),
    ...(repairs.length > 0
      ? ['', paint('bold', '"ledgerbar doctor --fix" would change:'), ...repairLines(repairs), '']
      : []),
    paint(ok ? 'green' : 'red', summary),
  ];
}

export const commands = {
  list: command(operations.list, {
    examples: ['list', 'list --state review --json'],
    isFailure: ({ problems }) => problems.length > 0,
    print: ({ tasks, problems }) => [
      ...table(
        tasks.map((row) => [
          [stateStyles[row.state], row.state],
          ['bold', row.slug],
          [withPriority(row), claimText(row) && paint('dim', claimText(row))].filter(Boolean).join('  '),
        ]),
      ),
      ...(tasks.length > 0 ? [] : ['No open tasks.']),
      ...problems
        .slice(0, 1)
        .map((first) => paint('red', `${count(problems.length, 'problem')}: ${first}. Run "ledgerbar doctor".`)),
    ],
  }),

  show: command(operations.show, { words: ['slug'], examples: ['show refund-api'], print: taskLines }),

  search: command(searchOperations.search, {
    words: ['text...'],
    examples: ['search refund', 'search 退款 --all'],
    print({ hits, hasMore, unreadable }) {
      const hasManyRepos = new Set(hits.map((hit) => hit.repo)).size > 1;
      const rows = hits.map(({ kind, state, name, id, item, label, excerpt }): Cell[] => [
        ...(hasManyRepos ? [name] : []),
        [state ? stateStyles[state] : 'dim', state ?? kind],
        ['bold', item === undefined ? id : `${id}#${item}`],
        excerpt ? `${label}  ${paint('dim', excerpt)}` : label,
      ]);
      return [
        ...(hits.length > 0 ? table(rows) : ['Nothing found.']),
        ...(hasMore ? ['There are more. Raise --limit.'] : []),
        ...unreadable.map((fault) => paint('red', `Not searched: ${fault}`)),
      ];
    },
  }),

  snapshot: command(operations.snapshot, { examples: ['snapshot'], print: ({ snapshot }) => snapshot }),

  context: command(operations.context, {
    words: ['action'],
    examples: ['context', 'context task --slug refund-api --section progress', 'context logs --limit 20'],
    run: (input, context) => call(operations.context, { action: 'overview', ...input }, context),
    print: envelopeLines,
    isFailure: (envelope) => exitCodeOf(envelope) !== 0,
  }),

  doctor: command<Diagnosis | AgentsDiagnosis>(doctor, {
    examples: ['doctor', 'doctor --fix', 'doctor --agents'],
    hidden: ['plan'],
    asks: true,
    async run({ agents, ...input }, context, isAgreed) {
      if (agents && input.fix) return failureOf(refusal('cli.fix-with-agents'));
      if (agents) return call(connectOperations['connections.check'], {}, context);
      if (!input.fix || isAgreed || !isInteractive()) return call(doctorOperations.doctor, input, context);
      const preview = await call(doctorOperations.doctor, { ...input, fix: false }, context);
      if (!preview.ok || !preview.value.plan) return preview;
      print(repairLines(safeCopy(preview.value.repairs)));
      if (!(await confirm('Make these changes?'))) return declined();
      return call(doctorOperations.doctor, { ...input, plan: preview.value.plan }, context);
    },
    print: (result) => ('agents' in result ? checkLines(result.agents) : doctorLines(result)),
    isFailure: ({ ok }) => !ok,
  }),
};
