import type * as z from 'zod/mini';
import { claimText } from '../agents/claim-text';
import { byteLength, shorten } from '../text/text';
import { withPriority } from '../ledger/priority';
import { claimOperations as claims } from '../operations/claims/contract';
import type { Operation } from '../operations/define';
import { doctorOperations } from '../operations/doctor/contract';
import { taskContent } from '../operations/fields';
import { memoryOperations } from '../operations/memory/contract';
import { parkedOperations as parked } from '../operations/parked/contract';
import { planOperations as plan } from '../operations/plan/contract';
import { readingOperations as reading } from '../operations/reading/contract';
import { taskOperations as tasks } from '../operations/tasks/contract';
import { itemLines, itemText } from '../parked/lines';
import type { Group } from './groups';

const LIST_BYTES = 3600;

export interface Tool<Output = unknown> {
  name: string;
  group: Group;
  operation: Operation<z.ZodMiniObject, Output>;
  /** Fields of the operation that the tool does not have. */
  hidden?: string[];
  /** Fields that can be erased. An empty argument means "not given", so the tool takes their names in `clear`. */
  clearable?: string[];
  /** Without it, the reply is the result as JSON. */
  text?(value: Output): string;
  isFailure?(value: Output): boolean;
}

function tool<Output>(
  group: Group,
  name: string,
  operation: Tool<Output>['operation'],
  rest: Partial<Tool<Output>> = {},
): Tool {
  return { name, group, operation, ...rest };
}

function firstLines(lines: string[], advice: string): string {
  let room = LIST_BYTES;
  const shown: string[] = [];
  for (const line of lines.slice(0, 200)) {
    const short = shorten(line, 240);
    room -= byteLength(short) + 1;
    if (room <= 0) break;
    shown.push(short);
  }
  return [
    ...shown,
    ...(shown.length < lines.length ? [`… and ${lines.length - shown.length} more. ${advice}`] : []),
  ].join('\n');
}

const WRITES = [
  'init',
  'add',
  'describe',
  'edit',
  'status',
  'note',
  'checkpoint',
  'complete',
  'archive',
  'remove',
] as const;
const MEMORY = [
  'status',
  'read',
  'search',
  'append',
  'edit',
  'replace-section',
  'list-revisions',
  'restore',
  'prune',
] as const;

interface Written {
  root: string;
  message: string;
}

const writtenText = ({ root, message }: Written) => `${message}\nRoot: ${root}`;

/** Every tool. Those that the original plugins have keep their names. */
export const catalogue: Tool[] = [
  tool('ledger', 'todo_start', claims.claim, { text: writtenText }),
  tool('ledger', 'todo_ask', claims.ask, { text: writtenText }),
  tool('ledger', 'todo_submit', claims.submit, { text: writtenText }),
  ...WRITES.map((name) =>
    tool<Written>('ledger', `todo_${name}`, tasks[name], {
      clearable: name === 'edit' ? Object.keys(taskContent) : undefined,
      text: writtenText,
    }),
  ),
  tool('ledger', 'todo_list', reading.list, {
    text: ({ root, tasks: rows, problems }) =>
      [
        `Root: ${root}`,
        firstLines(
          rows.map((row) =>
            [`[${row.state}] ${row.slug} — ${withPriority(row)}`, claimText(row)].filter(Boolean).join(' · '),
          ),
          'Give a status, or page with todo_context.',
        ) || '(none)',
        ...problems.slice(0, 1).map((problem) => `⚠ ${problem}. Run todo_doctor.`),
      ].join('\n'),
  }),
  tool('ledger', 'todo_show', reading.show, { text: ({ content }) => content }),
  tool('ledger', 'todo_snapshot', reading.snapshot, { text: ({ snapshot }) => snapshot }),
  tool('ledger', 'todo_context', reading.context, {
    hidden: ['max_bytes'],
    isFailure: ({ status }) => status === 'invalid' || status === 'error',
  }),
  tool('ledger', 'todo_doctor', doctorOperations.doctor, {
    hidden: ['plan'],
    text: ({ summary, errors, warns, repaired, repairs }) =>
      firstLines(
        [
          summary,
          ...(repairs.length > 0 ? ['Call todo_doctor with fix to repair what can be derived.'] : []),
          ...repaired.map(({ file, description }) => `Repaired ${file}: ${description}`),
          ...errors,
          ...warns,
        ],
        '"ledgerbar doctor" prints them all.',
      ),
  }),

  tool('plan', 'todo_write', plan['plan.write'], { clearable: ['dependsOn'] }),
  tool('plan', 'todo_read', plan['plan.read']),

  tool('parked', 'park_item', parked['parked.add'], { hidden: ['root'], text: ({ message }) => message }),
  tool('parked', 'list_items', parked['parked.list'], {
    hidden: ['root', 'closed'],
    text: (list) => firstLines(itemLines(list), '"ledgerbar parked" lists them all.'),
  }),
  tool('parked', 'get_item', parked['parked.show'], { text: ({ item }) => itemText(item) }),
  tool('parked', 'update_item', parked['parked.update'], { clearable: ['body'], text: ({ message }) => message }),

  ...MEMORY.map((name) =>
    tool<object>('memory', `memory_${name.replace('-', '_')}`, memoryOperations[`memory.${name}`], {
      text: (value) => JSON.stringify({ ok: true, ...value }),
    }),
  ),
];
