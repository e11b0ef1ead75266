// Sessions work, stop, end and are killed, with subagents and with hooks that die, while the owner writes to them.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { confirmAll } from '../../main/agents/messages/receipt';
import { HOLD_MS } from '../../main/agents/messages/store';
import { respondTo } from '../../main/agents/respond';
import { Journal } from '../../main/agents/sessions/journal';
import { userWithLedger } from '../support/user';

const SEEDS = Array.from({ length: Number(process.env.MESSAGE_SEEDS ?? 4) }, (_, index) => index + 1);
const SLUGS = ['a', 'b', 'c'];
const HOST = { id: 'any', contextBytes: 10_000, hasResidentSection: false, folderVariables: [] };
/** Above the highest that any system gives out. */
const DEAD_PID = 2 ** 30;
const afterTool = (isSubagent) => ({ kind: 'after-tool', call: { kind: 'other' }, hasFailed: false, isSubagent });
const PROMPT = { kind: 'prompt', text: 'Go on', isFromOwner: true };

it.each(SEEDS)('gives every message once to the right session, or lists it as undelivered (seed %i)', async (seed) => {
  const user = await userWithLedger();
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 1000 });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  let skipped = 0;
  const now = () => Date.now() + skipped;
  const owner = (name, input) => user.run(name, input, { caller: 'panel', now });

  const live = new Set();
  const holders = {};
  /** By its text: whom each message is for, and who has got it. */
  const sent = new Map();
  let sessions = 0;

  function hear(id, text = '') {
    // What follows these headings is shown for information, and delivers nothing.
    const [own] = text.split(/These messages have not reached|\(Earlier\)|Ledgerbar keeps|Root:|Title:/);
    for (const [words] of own.matchAll(/words-\d+\./g)) {
      const message = sent.get(words);
      expect(id, words).toBe(message.session ?? holders[message.slug]);
      message.readers.push(id);
    }
  }

  const respond = (id, event, receipts) =>
    respondTo(event, { id, host: HOST }, { cwd: user.root, env: user.env, home: user.home, now, receipts });

  async function send(id, event) {
    const receipts = [];
    hear(id, (await respond(id, event, receipts)).text);
    confirmAll(receipts);
  }

  function write(address) {
    const text = `words-${sent.size}.`;
    sent.set(text, { ...address, readers: [] });
    return text;
  }

  async function begin() {
    const id = `session-${sessions++}`;
    live.add(id);
    await send(id, { kind: 'session-start', isAfterCompaction: false });
    await send(id, PROMPT);
    return id;
  }

  async function takeUp(id, slug) {
    const { message } = await user.run('claim', { slug, title: slug, take_over: true }, { session: id, now });
    holders[slug] = id;
    hear(id, message);
  }

  const steps = {
    tell: (_id, slug) => owner('tell', { slug, text: write({ slug }) }),
    note: (_id, slug) => owner('note', { slug, note: write({ slug }) }),
    reply: (id) => owner('agent.reply', { id, text: write({ session: id }) }),
    async sendBack(_id, slug) {
      await owner('status', { slug, state: 'review' });
      await owner('send-back', { slug, text: write({ slug }) });
    },
    call: (id) => send(id, afterTool(false)),
    twoCalls: (id) => Promise.all([send(id, afterTool(false)), send(id, afterTool(false))]),
    prompt: (id) => send(id, PROMPT),
    stop: (id) => send(id, { kind: 'turn-end', reply: '', isSubagent: false }),
    async subagent(id) {
      expect(await respond(id, afterTool(true))).toEqual({ kind: 'proceed' });
      expect(await respond(id, { kind: 'turn-end', reply: '', isSubagent: true })).toEqual({ kind: 'proceed' });
    },
    async hookDies(id) {
      await respond(id, afterTool(false), []);
      skipped += HOLD_MS;
    },
    takeUp,
    async leave(id) {
      live.delete(id);
      const journal = new Journal(user.home, id, now);
      journal.set(pick([{ pid: DEAD_PID }, { status: 'ended' }]));
      journal.save();
      await begin();
    },
  };

  for (const slug of SLUGS) await takeUp(await begin(), slug);
  for (let step = 0; step < 100; step++) await pick(Object.values(steps))(pick([...live]), pick(SLUGS));
  for (const id of live) await steps.call(id);

  const undelivered = (await owner('inbox')).undelivered.map(({ text }) => text);
  expect(sent.size).toBeGreaterThan(15);
  for (const [text, { readers, session, slug }] of sent) {
    const isListed = undelivered.includes(text);
    expect(readers.length, text).toBe(isListed ? 0 : 1);
    if (isListed) expect(live, text).not.toContain(session ?? holders[slug]);
  }
});
