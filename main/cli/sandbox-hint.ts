import type { Failure } from '../operations/define';
import type { Message, MessageId } from '../text/message';
import type { Command } from './command';

/** How sandboxes refuse a write outside the folder that the agent works in. */
const DENIALS: MessageId[] = ['files.permission-denied', 'files.disk-read-only'];

/** An agent's shell may be unable to write the main checkout's ledger, while its MCP server can. */
export async function sandboxHint({ reason }: Failure, { operation }: Command): Promise<string> {
  if (reason.id !== 'files.cannot-write' || !DENIALS.includes((reason.params?.cause as Message).id)) return '';
  const { catalogue } = await import('../mcp/catalogue');
  // A command may take more fields than its tool, so the two are matched by name.
  const nameOf = (named: Command['operation']) => ('name' in named ? named.name : named);
  const tool = catalogue.find((each) => nameOf(each.operation) === nameOf(operation));
  const what = tool ? `the MCP tool ${tool.name}` : 'Ledgerbar’s MCP tools, such as todo_edit';
  return ` If this shell is sandboxed, use ${what} instead.`;
}
