import { confirmAll, type Receipt } from '../agents/messages/receipt';
import { version } from '../../package.json';
import { closest } from '../text/closest';
import { explainMessage, wordMessage } from '../text/message';
import { type Refusal, refusal, unlessFailed } from '../text/refusal';
import { type Context, type Failure, failureOf, type Reply } from '../operations/define';
import { SHELL_VARIABLES } from '../hosts/list';
import { processContext } from '../operations/process-context';
import { faultNotice, loadSettings } from '../settings/settings';
import { commandAdvice } from './advice';
import { flagsOf, HELP_FLAG, JSON_FLAG, parseArguments, textFlag, YES_FLAG } from './arguments';
import { type Command, type Input, perform } from './command';
import { groups } from './commands';
import { withFlagNames } from './flag-faults';
import { commandHelp, generalHelp } from './help';
import { sandboxHint } from './sandbox-hint';
import { withStandardInput } from './standard-input';
import { isInteractive, jsonText, print, safeCopy, safeText } from './terminal';

function unknownCommand(name: string, known: string[]): Refusal {
  const meant = closest(name, known);
  if (meant) return refusal('cli.misspelt-command', { name, meant });
  return refusal('cli.unknown-command', { name, help: 'ledgerbar --help' });
}

/** A command's name is one word, or two where it is a subcommand such as `parked add`. */
async function findCommand([first = '', ...rest]: string[]) {
  const group = groups.find(({ names }) => names.includes(first));
  if (!group) {
    const known = groups.flatMap(({ names }) => names);
    throw unknownCommand(first, known);
  }
  const { commands } = await group.load();
  const [second = ''] = rest;
  const pair = `${first} ${second}`;
  const subcommand = commands[pair];
  if (subcommand) return { name: pair, chosen: subcommand, subcommands: [], argv: rest.slice(1) };

  const chosen = commands[first];
  const subcommands = Object.keys(commands).filter((each) => each.startsWith(`${first} `));
  const meansSubcommand = subcommands.length > 0 && /^\w/.test(second);
  if (meansSubcommand) throw unknownCommand(pair, subcommands);
  if (!chosen) throw refusal('cli.needs-subcommand', { name: first, commands: subcommands.join(', ') });
  return { name: first, chosen, subcommands, argv: rest };
}

function inputFrom(given: string[], { words = [] }: Command): Input {
  const takesRest = words.at(-1)?.endsWith('...');
  const argument = given[words.length];
  if (argument !== undefined && !takesRest) throw refusal('cli.unexpected-argument', { argument });
  const entries = words.slice(0, given.length).map((word, index) => {
    const key = word.replace('...', '');
    return [key, key === word ? given[index] : given.slice(index).join(' ')] as const;
  });
  return Object.fromEntries(entries);
}

function fail({ code, reason, details }: Failure, isJson: boolean, helpHint = '', otherWay = ''): number {
  const message = explainMessage(reason, commandAdvice) + otherWay;
  if (isJson) print(jsonText({ ok: false, code, message, details }));
  else process.stderr.write(`ledgerbar: ${safeText(message + helpHint)}\n`);
  return code === 'invalid' ? 2 : 1;
}

/** A terminal shows that the owner is calling, unless an agent made it. Commands that only read do not care. */
async function contextFor({ operation }: Command): Promise<Context> {
  if (!isInteractive()) return processContext('agent');
  const context = processContext('terminal');
  if ('effect' in operation && operation.effect !== 'writes') return context;
  // Scripts and agents, which run most commands, never get this far.
  const { sessionAtTerminal } = await import('../agents/sessions/caller');
  const session = unlessFailed(() => sessionAtTerminal(context, SHELL_VARIABLES));
  return session ? { ...context, caller: 'agent', session: session.id } : context;
}

/** A refusal that the fault caused has named it already. */
function warnOfSettings({ home }: Context, reply: Reply<unknown>): void {
  const faults = loadSettings(home).faults.filter(
    ({ reason }) => reply.ok || !reply.message.includes(wordMessage(reason)),
  );
  if (faults.length > 0) process.stderr.write(`ledgerbar: ${safeText(faultNotice(faults))}\n`);
}

async function execute(given: string[]): Promise<number> {
  const { name, chosen, subcommands, argv } = await findCommand(given);
  const own = flagsOf(chosen.operation.input).filter(({ key }) => !chosen.hidden?.includes(key));
  const flags = [...own, JSON_FLAG, HELP_FLAG, ...(chosen.asks ? [YES_FLAG] : [])];
  // Scripts pass --root to every command, and those that span all repositories have no use for it.
  const spare = own.some(({ key }) => key === 'root') ? [] : [textFlag('root', 'unused')];
  const { values, words } = parseArguments(argv, [...flags, ...spare]);
  const { json, help, yes, unused, ...input } = values;
  if (help) {
    print(commandHelp(name, chosen, flags, subcommands));
    return 0;
  }

  const fields = { ...input, ...inputFrom(words, chosen) };
  const typed = chosen.arrange?.(fields) ?? fields;
  const hasDash = Object.values(typed).flat().includes('-');
  const whole = hasDash ? await withStandardInput(typed) : typed;
  const receipts: Receipt[] = [];
  const context = { ...(await contextFor(chosen)), receipts };
  const reply = await perform(chosen, whole, context, yes === true);
  warnOfSettings(context, reply);
  if (!reply.ok) {
    const helpHint = reply.code === 'invalid' ? `\nSee "ledgerbar ${name} --help".` : '';
    const failure = { ...reply, reason: withFlagNames(reply.reason, own) };
    return fail(failure, json === true, helpHint, context.caller === 'agent' ? await sandboxHint(reply, chosen) : '');
  }
  if (json) print(jsonText(chosen.json ? chosen.json(reply.value) : reply.value));
  else {
    const value = safeCopy(reply.value);
    const text = chosen.print ? chosen.print(value, context) : (value as { message?: string }).message;
    const show = chosen.isPaged ? (await import('./pager')).printPaged : print;
    if (text) show(text);
  }
  confirmAll(receipts);
  return chosen.isFailure?.(reply.value) ? 1 : 0;
}

/** Flags that every command takes may come before its name. */
function commandFirst(argv: string[]): string[] {
  let start = 0;
  while (/^--(json|root(=.*)?)$/.test(argv[start] ?? '')) start += argv[start] === '--root' ? 2 : 1;
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  return [...argv.slice(start, end), ...argv.slice(0, start), ...argv.slice(end)];
}

export async function runCommandLine(argv: string[]): Promise<number> {
  const [first, ...rest] = argv;
  const asksHelp = first === 'help' || first === '--help' || first === '-h';
  try {
    if (first === '--version' || first === '-v') print(version);
    else if (asksHelp && rest.length === 0) print(await generalHelp());
    else return await execute(asksHelp ? [...rest, '--help'] : first === undefined ? ['open'] : commandFirst(argv));
    return 0;
  } catch (error) {
    return fail(failureOf(error), argv.includes('--json'));
  }
}
