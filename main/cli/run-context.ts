import { resolve } from 'node:path';
import { explainMessage } from '../text/message';
import { errorMessage, refusal } from '../text/refusal';
import { type Envelope, failedEnvelope } from '../ledger/context/envelope';
import { call } from '../operations/call';
import { processContext } from '../operations/process-context';
import { readingOperations } from '../operations/reading/contract';
import { commandAdvice } from './advice';
import { flagsOf, HELP_FLAG, JSON_FLAG, parseArguments, textFlag } from './arguments';
import { envelopeLines, exitCodeOf } from './print-envelope';
import { jsonText, print, safeCopy, safeText } from './terminal';

const USAGE = `Usage: todo-context [action] [flags]

Reads a _todo ledger, a bounded part at a time. The action can also be given as -a or --action.

  overview     Counts, the checkpoint and the newest log entries (the default)
  tasks        [--status <state>] [--limit <1-200>] [--cursor <cursor>]
  task         --slug <slug> [--section <heading>] [--archive]
  checkpoint
  logs         [--limit <1-200>] [--cursor <cursor>]
  log          --ref <ref>, or --id <ref>

Every action takes --root <folder>, --cwd <folder>, --max-bytes <200-32768> and --json.
Exit codes: 0 ready or absent, 1 inconsistent or error, 2 invalid.`;

const VALID_WITH: Record<string, string[]> = {
  slug: ['task'],
  section: ['task'],
  archive: ['task'],
  ref: ['log'],
  status: ['tasks'],
  limit: ['tasks', 'logs'],
  cursor: ['tasks', 'logs'],
};

function parse(argv: string[]) {
  // The original's --archive takes a value, while its help shows a switch. Both work.
  const joined = argv.join('\0').replace(/(^|\0)--archive\0(true|false|[01]|)(?=\0|$)/g, '$1--archive=$2');
  const flags = [
    ...flagsOf(readingOperations.context.input),
    textFlag('id', 'ref'),
    textFlag('cwd'),
    JSON_FLAG,
    HELP_FLAG,
  ];
  const { values, words } = parseArguments(argv.length > 0 ? joined.split('\0') : [], flags, { action: 'a' });
  if (words.length > (values.action ? 0 : 1)) {
    throw refusal('cli.unexpected-argument', { argument: words.at(-1) ?? '' });
  }
  return { action: words[0]?.toLowerCase() ?? 'overview', ...values } as Record<string, unknown> & {
    action: string;
    cwd?: string;
  };
}

async function answer({ cwd = '', json, ...input }: ReturnType<typeof parse>): Promise<Envelope> {
  const { action } = input;
  const misplaced = Object.keys(input).find((key) => VALID_WITH[key]?.includes(action) === false);
  if (misplaced) {
    const { code, message } = refusal('cli.misplaced-flag', { flag: `--${misplaced}`, action });
    return failedEnvelope(action, undefined, code, message);
  }
  const context = { ...processContext('agent'), cwd: resolve(cwd), advice: commandAdvice };
  const reply = await call(readingOperations.context, input, context);
  if (reply.ok) return reply.value;
  return failedEnvelope(action, undefined, reply.code, explainMessage(reply.reason, commandAdvice));
}

export async function runTodoContext(argv: string[]): Promise<number> {
  let values;
  try {
    values = parse(argv);
  } catch (error) {
    process.stderr.write(`todo-context: ${safeText(errorMessage(error))}\n\n${USAGE}\n`);
    return 2;
  }
  const envelope = values.help ? undefined : await answer(values);
  print(!envelope ? USAGE : values.json ? jsonText(envelope) : envelopeLines(safeCopy(envelope)));
  return envelope ? exitCodeOf(envelope) : 0;
}
