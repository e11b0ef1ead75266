import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { write } from '../support/folders.js';

let seed = Number(process.env.BENCH_SEED ?? 1);
export const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below);

const WORDS =
  'refund webhook cache index retry invoice search export login schema queue report token upload 退款 登录 缓存 报表'.split(
    ' ',
  );
export const words = (least, most) =>
  Array.from({ length: least + random(most - least + 1) }, () => WORDS[random(WORDS.length)]).join(' ');

export const scratch = mkdtempSync(join(tmpdir(), 'ledgerbar-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

let users = 0;
export function newUser() {
  const HOME = join(scratch, `user-${users++}`);
  mkdirSync(HOME);
  // The variable adds tens of milliseconds to every start of Node.
  const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
  return { ...inherited, HOME, LEDGERBAR_HOME: join(HOME, 'state') };
}

/** In the order of the index: six in ten to do, and a few of each other state. */
export function makeTasks(count) {
  const states = ['todo', 'doing', 'blocked', 'review'];
  const tasks = Array.from({ length: count }, (_, index) => {
    const state = index < 4 ? states[index] : states[[0, 0, 0, 0, 0, 0, 1, 1, 2, 3][random(10)]];
    return {
      slug: `task-${index}`,
      title: `${words(3, 9)} ${index}`,
      state,
      after: state === 'blocked' ? `task-${random(index)}` : undefined,
    };
  });
  return tasks.sort((a, b) => states.indexOf(a.state) - states.indexOf(b.state) || (a.slug < b.slug ? -1 : 1));
}

/** A ledger as the original plugin writes one, with ten log entries to a task. */
export function makeLedger(root, tasks) {
  const stamp = new Date().toISOString().slice(0, 19).replace('T', ' ');
  const day = stamp.slice(0, 10);
  for (const { slug, title, state, after } of tasks) {
    const keys = [`slug: "${slug}"`, `title: "${title}"`, `status: "${state}"`, `updated: "${day}"`, 'files: []'];
    if (after) keys.push(`depends_on: ["${after}"]`, 'blocker_cause: "dependency"');
    const notes = Array.from({ length: 1 + random(5) }, () => `- ${day} ${words(4, 16)}`).join('\n');
    const sections = {
      Goal: words(5, 20),
      Subtasks: `- [x] ${words(2, 6)}\n- [ ] ${words(2, 6)}`,
      'Acceptance criteria': `- ${words(4, 10)}`,
      Progress: notes,
      Blocker: '(none / what is stuck)',
      'Related files': '- ',
    };
    const body = Object.entries(sections).map(([heading, text]) => `\n## ${heading}\n\n${text}\n`);
    write(root, `_todo/tasks/${slug}.md`, `---\n${keys.join('\n')}\n---\n# ${title}\n${body.join('')}`);
  }
  const rows = (make) => `${tasks.map(make).join('\n')}\n`;
  write(
    root,
    '_todo/tasks.md',
    `# Task index\n\n${rows(({ slug, title, state }) => `- [${state}] **${slug}** — ${title} → [Details](tasks/${slug}.md)`)}`,
  );
  write(root, '_todo/todo.md', `# Queue\n\n${rows(({ slug, state }) => `- [${state}] ${slug}`)}`);
  const log = Array.from({ length: tasks.length * 10 }, (_, index) => `- ${stamp} [#${index + 1}] ${words(3, 12)}\n`);
  write(root, '_todo/context/log.md', `# Context log\n${log.join('')}`);
  write(
    root,
    '_todo/context/now.md',
    `## Current goal\n\n${words(8, 20)}\n\n## Next step\n\n${words(5, 10)}\n\n_Updated ${stamp}_\n`,
  );
  return root;
}

export function makeParked({ HOME }, project, count) {
  for (let index = 0; index < count; index++) {
    const at = new Date(Date.now() - index * 60_000).toISOString();
    const kind = ['todo', 'deferred', 'discussion'][random(3)];
    const item = {
      id: `item-${index}`,
      title: `${words(3, 8)} ${index}`,
      body: words(0, 40),
      kind,
      origin: 'agent',
      status: 'open',
      project,
      sessionId: 'bench',
      createdAt: at,
      updatedAt: at,
      notes: [],
    };
    write(HOME, `.claude/todo-ledger/items/${item.id}.json`, JSON.stringify(item, null, 2));
  }
}

export function makeMemory(root, entries) {
  const lines = Array.from(
    { length: entries },
    (_, index) => `${index % 10 ? '' : `\n## Topic ${index}\n\n`}- ${words(5, 20)}\n`,
  );
  write(root, '.workbuddy/memory/MEMORY.md', `# Memory\n${lines.join('')}`);
}

/** Plans of 30 steps, for OpenSpec, Kiro and spec-kit in turn. One in four is all ticked. */
export function makeSources(root, count) {
  const folders = ['openspec/changes/change-', '.kiro/specs/feature-', 'specs/100-feature-'];
  for (let index = 0; index < count; index++) {
    const ticked = index % 4 === 0 ? 30 : random(30);
    const steps = Array.from(
      { length: 30 },
      (_, step) => `- [${step < ticked ? 'x' : ' '}] 1.${step + 1} ${words(5, 20)}\n`,
    );
    write(root, `${folders[index % 3]}${index}/tasks.md`, `# ${words(2, 6)}\n\n## 1. Steps\n\n${steps.join('')}`);
  }
}
