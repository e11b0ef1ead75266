import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ledgerbar } from './measure.js';

export async function startServer(cwd, env, ...flags) {
  const client = new Client({ name: 'bench', version: '1' });
  const [command, ...args] = ledgerbar('mcp', ...flags);
  await client.connect(new StdioClientTransport({ command, args, cwd, env }));
  async function call(name, input = {}, _meta) {
    const { isError, content } = await client.callTool({ name, arguments: input, _meta });
    if (isError) throw new Error(content[0].text);
  }
  return { call, close: () => client.close() };
}
