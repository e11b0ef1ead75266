import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A scripted model on loopback. `answer` is given each request, and its response to fill in. */
export async function modelServer(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method !== 'POST') return response.writeHead(404).end();
    requests.push({ path: request.url, headers: request.headers, text: body, body: JSON.parse(body) });
    answer(requests.at(-1), response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
