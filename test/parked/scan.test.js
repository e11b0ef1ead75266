import { expect, it, onTestFinished, vi } from 'vitest';
import { scanTurn } from '../../main/parked/scan/scan';
import { agentOf, OURS } from '../support/hooks';
import { userWithLedger } from '../support/user';
import { filesIn, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { modelServer } from '../support/model-server';
import { OWNER } from './support';

// The keychain is reached over the session bus, which no unit test may use.
process.env.DBUS_SESSION_BUS_ADDRESS = 'disabled:';

const REPLY = 'I left the retries for later. '.repeat(15);
const bodies = {
  anthropic: (text) => ({ type: 'message', role: 'assistant', content: [{ type: 'text', text }] }),
  openai: (content) => ({ choices: [{ message: { role: 'assistant', content } }] }),
};

async function scanning(provider, answer) {
  const user = await userWithLedger();
  const server = await modelServer(async (request, response) => {
    const said = await answer(request);
    if (said === undefined) return;
    response.writeHead(typeof said === 'number' ? said : 200, {
      'content-type': 'application/json',
      'retry-after-ms': '1',
    });
    if (said.raw) return void response.end(JSON.stringify(said.raw));
    response.end(JSON.stringify(bodies[provider](typeof said === 'string' ? said : `Here: ${JSON.stringify(said)}`)));
  });
  const configure = (more) =>
    write(
      user.home,
      'settings.json',
      JSON.stringify({ scanEnabled: true, scanProvider: provider, scanUrl: server.url, scanModel: 'small', ...more }),
    );
  configure();
  const scan = (timeout) =>
    scanTurn({ project: user.root, sessionId: 'one', prompt: 'Yes, do it', reply: REPLY }, user.context, timeout);
  const park = async (title, kind = 'todo', root = user.root) =>
    (await user.run('parked.add', { title, kind, root })).item.id;
  return {
    ...user,
    ...server,
    configure,
    scan,
    park,
    item: async (id) => (await user.run('parked.show', { id })).item,
  };
}

it.each(['anthropic', 'openai'])(
  'with %s, parks what is new and settles only what it was shown, undoably',
  async (provider) => {
    let answer;
    const { scan, park, item, run, requests } = await scanning(provider, () => answer());
    const ids = {
      proposal: await park('Use tabs', 'proposal'),
      finished: await park('Fix the build'),
      twin: await park('Mend CI'),
      raced: await park('Bump deps'),
    };
    const [foreign, closed] = [await park('Not here', 'todo', tempFolder()), await park('Given up')];
    await run('parked.update', { id: closed, status: 'dropped' });
    answer = async () => {
      await run('parked.update', { id: ids.raced, note: 'Not yet' });
      const updates = [
        [ids.proposal, 'approve'],
        [ids.twin, 'duplicate', ids.finished],
        [ids.finished, 'done'],
        [ids.raced, 'done'],
        [foreign, 'done'],
        [ids.proposal, 'delete'],
      ];
      return {
        items: [
          ...['Retry webhooks', 'Given up', 'Bump deps', ' '].map((title) => ({
            title,
            kind: 'deferred',
            detail: 'Why',
          })),
          { title: 'Odd', kind: 'epic' },
        ],
        updates: updates.map(([id, action, of]) => ({ id, action, of })),
      };
    };

    expect(await scan()).toMatchObject({ added: 1, settled: 2 });

    expect(requests[0].text).toMatch(/KNOWN:.*Use tabs.*USER:.*Yes, do it.*REPLY:/);
    expect(requests[0].text).not.toMatch(/Not here|Given up/);
    expect((await run('parked.list')).items.map(({ title, kind }) => `${title} ${kind}`).sort()).toEqual([
      'Bump deps todo',
      'Retry webhooks deferred',
      'Use tabs proposal',
    ]);
    expect([(await item(foreign)).status, (await item(ids.twin)).notes[0].text]).toEqual([
      'open',
      `duplicate of ${ids.finished} (seen by the end-of-turn scan)`,
    ]);
    expect((await run('parked.decide', { id: ids.finished, decision: 'undo-scan' }, OWNER)).item.status).toBe('open');
  },
);

it.each(
  ['anthropic', 'openai'].flatMap((provider) => [
    [provider, 'prose', 'Nothing to add.', 'not the JSON'],
    [provider, 'no list', { updates: [] }, 'not the JSON'],
    [provider, 'silence', undefined, 'timed out'],
    [provider, '429', 429, '429'],
    [provider, '500', 500, '500'],
  ]),
)('with %s, changes nothing on %s and keeps the error', async (provider, _, said, error) => {
  const { scan, park, run, folder } = await scanning(provider, () => said);
  await park('Known');
  const before = filesIn(`${folder}/.claude`);

  await scan(said === undefined ? 200 : undefined);

  expect([(await run('scan.last')).last.error, filesIn(`${folder}/.claude`)]).toEqual([
    expect.stringContaining(error),
    before,
  ]);
});

it('decides nothing for the owner, and loses nothing that it found', async () => {
  let answer;
  const { scan, park, item, run } = await scanning('openai', () => answer);
  const proposal = await park('Use tabs', 'proposal');
  const known = await park('Enable rate limiting');
  const owners = (await run('parked.add', { title: 'Call the bank', kind: 'todo' }, OWNER)).item.id;
  const detail = `${'Because. '.repeat(100)}END`;
  answer = {
    items: [
      { title: 'Disable rate limiting', kind: 'todo', detail },
      { title: 'enable rate-limiting.', kind: 'todo', detail: 'Per account' },
      { title: 'Use tabs', kind: 'todo' },
    ],
    updates: [
      { id: proposal, action: 'approve' },
      { id: owners, action: 'reject' },
      { id: owners, action: 'duplicate', of: known },
    ],
  };

  expect([await scan(), await scan()]).toMatchObject([
    { added: 1, settled: 0 },
    { added: 0, settled: 0 },
  ]);

  expect(await item(proposal)).toMatchObject({ kind: 'proposal', notes: [{ by: 'agent' }] });
  expect(await item(owners)).toMatchObject({ status: 'open', notes: [] });
  expect((await item(known)).notes).toMatchObject([{ text: expect.stringContaining('Per account') }]);
  expect((await run('parked.list')).items[0]).toMatchObject({ body: detail, similarTo: known });
});

it.each(['anthropic', 'openai'])('with %s, sends nothing from the agent’s environment', async (provider) => {
  const { scan, requests } = await scanning(provider, () => ({ items: [] }));
  const elsewhere = await modelServer((_request, response) => response.end());
  const debug = vi.spyOn(console, 'debug');
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  for (const sdk of ['ANTHROPIC', 'OPENAI']) {
    for (const name of ['API_KEY', 'AUTH_TOKEN', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID', 'WORKSPACE_ID']) {
      vi.stubEnv(`${sdk}_${name}`, 'private');
    }
    vi.stubEnv(`${sdk}_CUSTOM_HEADERS`, 'X-Gateway: private\nAuthorization: Bearer private');
    vi.stubEnv(`${sdk}_BASE_URL`, elsewhere.url);
    vi.stubEnv(`${sdk}_LOG`, 'debug');
  }

  expect((await scan()).error).toBeUndefined();

  expect(JSON.stringify(requests)).not.toContain('private');
  expect([requests.length, elsewhere.requests, debug.mock.calls]).toEqual([1, [], []]);
});

it.each(['', '/v1', '/v1/'])('reaches an Anthropic-compatible address ending in "%s"', async (ending) => {
  const { scan, configure, url, requests } = await scanning('anthropic', () => ({ items: [] }));
  configure({ scanUrl: `${url}/gateway${ending}` });
  await scan();
  expect(requests).toMatchObject([{ path: '/gateway/v1/messages', headers: { 'x-api-key': 'none' } }]);
});

it.each([400, 422])('uses the older name for the limit with a server that answers %i to the newer', async (status) => {
  const { scan, requests } = await scanning('openai', ({ body }) =>
    body.max_completion_tokens ? status : '<think>Is {this} work?</think>{"items":[{"title":"New","kind":"todo"}]}',
  );
  expect([(await scan()).added, requests[1].body.max_tokens]).toEqual([1, 4096]);
});

it.each([
  ['anthropic', { content: [], stop_reason: 'max_tokens' }, 'cut off (max_tokens)'],
  ['openai', { choices: [{ message: { content: '' }, finish_reason: 'length' }] }, 'cut off (length)'],
])('with %s, says that an answer was cut off', async (provider, raw, error) => {
  const { scan } = await scanning(provider, () => ({ raw }));
  expect((await scan()).error).toContain(error);
});

it('says so when the keychain is missing, and sends nothing', async () => {
  const { scan, configure } = await scanning('openai', () => ({ items: [] }));
  configure({ scanUrl: 'https://models.invalid/v1' });
  expect((await scan()).error).toMatch(/keychain (is missing or locked|has no key)/);
});

it('runs detached after a long reply in which nothing was parked, and only once the user has agreed', async () => {
  const user = await scanning('openai', () => ({ items: [{ title: 'Retry webhooks', kind: 'deferred' }] }));
  const agent = agentOf(user);
  const turn = async (prompt, reply, work) => [await agent.prompt(prompt), await work?.(), await agent.stop(reply)];

  user.configure({ scanEnabled: false });
  await turn('not agreed', REPLY);
  user.configure();
  await turn('short', REPLY.slice(0, 399));
  await turn('parked', REPLY, () => agent.after(`${OURS}park_item`, {}));
  await turn('scanned', REPLY);

  await expect.poll(async () => (await user.run('scan.last')).last, { timeout: 20_000 }).toMatchObject({ added: 1 });
  expect(user.requests.map(({ text }) => /USER:\\n(\w+)/.exec(text)[1])).toEqual(['scanned']);
});
