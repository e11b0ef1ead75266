import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { readSession } from '../../main/agents/sessions/journal';
import { read, write } from '../support/folders';
import { editOf, sessionOf } from '../support/sessions';
import { userWithLedger } from '../support/user';

const MAIN = resolve(import.meta.dirname, '../../main');
const afterEdit = { kind: 'after-tool', call: editOf('code.ts'), hasFailed: false, isSubagent: false };

it('serves several sessions from one process, each by the traits of its host', async () => {
  const user = await userWithLedger();
  for (let number = 0; number < 20; number++) {
    await user.run('add', { slug: `task-${number}`, title: `A long title for task ${number}, `.repeat(4) });
  }
  const plain = sessionOf(user, 'plain');
  const small = sessionOf(user, 'small', { contextBytes: 1500 });
  const resident = sessionOf(user, 'resident', { hasResidentSection: true });
  const prompt = { kind: 'prompt', text: 'Go on', isFromOwner: true };

  expect(Buffer.byteLength((await plain(prompt)).text)).toBeGreaterThan(1500);
  expect(Buffer.byteLength((await small(prompt)).text)).toBeLessThanOrEqual(1500);
  expect(await resident(prompt)).toEqual({ kind: 'proceed' });
  expect((await resident({ kind: 'section', hasSection: false })).text).toContain('Tasks: 20');
  expect((await plain({ kind: 'before-tool', call: editOf('_todo/todo.md') })).kind).toBe('deny');

  const verdicts = [];
  for (let edits = 0; edits < 3; edits++) {
    verdicts.push([(await plain(afterEdit)).kind, (await resident(afterEdit)).kind]);
  }
  expect(verdicts).toEqual([
    ['proceed', 'proceed'],
    ['proceed', 'proceed'],
    ['inform', 'proceed'],
  ]);
  expect((await resident({ kind: 'section', hasSection: true })).text).toContain('⚠ 3 calls changed files');
});

it('reads and writes the log cursor under its stored name, and leaves a task of that name alone', async () => {
  const user = await userWithLedger();
  const file = 'sessions/one.jsonl';
  const events = [
    { kind: 'set', at: 1, values: { mark: 'first', turn: { number: 1, mark: 'first', tools: 0, writes: 0 } } },
    { kind: 'add', at: 2, to: 'started', values: { mark: 2 } },
    { kind: 'tool', at: 3, mark: 'second', isWrite: true },
  ];
  write(user.home, file, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  expect(readSession(join(user.home, file))).toMatchObject({
    logCursor: 'second',
    turn: { writes: 1 },
    started: { mark: 2 },
  });

  const send = sessionOf(user, 'one');
  await send({ kind: 'prompt', text: 'Go on', isFromOwner: true });
  await send(afterEdit);
  expect(read(user.home, file)).not.toContain('logCursor');
  expect(readSession(join(user.home, file)).started).toEqual({ mark: 2 });
});

it('loads no code for a host’s settings around a tool call', () => {
  const files = new Set(
    ['hooks/run', 'agents/guards/before-tool', 'agents/accounting/after-tool'].map((name) => join(MAIN, `${name}.ts`)),
  );
  for (const file of files) {
    const imports = readFileSync(file, 'utf8').matchAll(/^import (?!type )[^;]*'(\.[^']+)';/gm);
    for (const [, path] of imports) files.add(resolve(dirname(file), `${path}.ts`));
  }
  const names = [...files].map((file) => relative(MAIN, file).replaceAll('\\', '/'));
  expect(names).toContain('hosts/codex/events.ts');
  expect(names.filter((name) => /^hosts\/(config\/|connection|launcher|.*setup)/.test(name))).toEqual([]);
});
