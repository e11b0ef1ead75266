import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { bin } from './processes';

/** A client of the built MCP server. `call` resolves to the reply's text, after "ERROR " for a failure. */
export async function connect({ root, env, clientName = 'test', script = bin(), roots }, ...flags) {
  const client = new Client({ name: clientName, version: '1' }, { capabilities: roots ? { roots: {} } : {} });
  if (roots) client.setRequestHandler('roots/list', () => ({ roots: roots().map((uri) => ({ uri })) }));
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [script, 'mcp', ...flags], cwd: root, env }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}, _meta) => {
    const { content, isError } = await client.callTool({ name, arguments: input, _meta });
    return (isError ? 'ERROR ' : '') + content[0].text;
  };
  return { client, call, names: async () => (await client.listTools()).tools.map(({ name }) => name) };
}
