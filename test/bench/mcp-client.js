import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ledgerbar } from './measure.js';

export async function startServer(cwd, env) {
  const client = new Client({ name: 'bench', version: '1' });
  const [command, ...args] = ledgerbar('mcp');
  await client.connect(new StdioClientTransport({ command, args, cwd, env }));
  async function call(name, input = {}) {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
  }
  return { call, close: () => client.close() };
}
