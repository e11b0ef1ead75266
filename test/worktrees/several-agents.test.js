import fc from 'fast-check';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callTool } from '../../main/mcp/tools';
import { commitAll, git, write } from '../support/folders';
import { acceptAsOwner, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { connect } from '../support/mcp';
import { times } from '../support/processes';
import { userWithLedger } from '../support/user';

function addWorktree(root, branch) {
  const folder = join(tempFolder(), branch);
  git(root, 'worktree', 'add', '-b', branch, folder);
  return { branch, folder };
}

const rotated = (items, by) => [...items.slice(by), ...items.slice(0, by)];

it('gives each of 20 tasks to one of 8 processes in 4 worktrees, whose branches then merge and go', async () => {
  const { root, env, run } = await userWithLedger();
  const slugs = times(20, (index) => `task-${index}`);
  // Half of the tasks are not committed, so no worktree has a copy of them.
  for (const [index, slug] of slugs.entries()) {
    if (index === 10) commitAll(root);
    await run('add', { slug, title: slug });
  }
  const worktrees = times(4, (index) => addWorktree(root, `agent-${index}`));
  const agents = await Promise.all(
    [...worktrees, ...worktrees].map(async (worktree) => ({
      ...worktree,
      ...(await connect({ root: worktree.folder, env })),
    })),
  );

  async function takeWhatIsFree(agent, index) {
    const won = [];
    // Four agents go for each task at the same moment.
    for (const slug of rotated(slugs, (index % 2) * 10)) {
      const reply = await agent.call('todo_start', { slug });
      if (!reply.startsWith('ERROR')) won.push({ slug, agent });
    }
    return won;
  }
  const wins = (await Promise.all(agents.map(takeWhatIsFree))).flat();
  expect(wins.map(({ slug }) => slug).sort()).toEqual([...slugs].sort());

  for (const { slug, agent } of wins) {
    write(agent.folder, `${slug}.js`, slug);
    expect(await agent.call('todo_submit', { slug, summary: 'Done' })).not.toMatch(/^ERROR/);
    expect((await run('show', { slug })).task.branch).toBe(agent.branch);
    await acceptAsOwner({ run }, slug);
  }
  for (const { folder } of worktrees) commitAll(folder);
  commitAll(root);

  // No branch touches the ledger, so no order of merging can conflict in it.
  const touched = worktrees.map(({ branch }) => git(root, 'diff', '--name-only', `main...${branch}`, '--', '_todo'));
  expect(touched).toEqual(['', '', '', '']);
  for (const { branch, folder } of rotated(worktrees, 2)) {
    git(root, 'merge', '--no-edit', branch);
    git(root, 'worktree', 'remove', folder);
  }
  expect(await run('doctor')).toMatchObject({ errors: [] });
  expect((await run('list')).tasks).toEqual([]);
  expect(git(root, 'ls-files', '_todo/archived/*.md').split('\n')).toHaveLength(20);
});

const SLUGS = ['alpha', 'beta', 'gamma', 'delta'];
const PLACES = 3;

/** A repository with its worktrees, and the state that each task should be in. Place 0 is the main checkout. */
class Team {
  states = new Map();
  #worktrees = [];
  #made = 0;

  constructor(user) {
    this.user = user;
    commitAll(user.root);
  }

  #at(place) {
    if (place === 0) return { branch: 'main', folder: this.user.root };
    this.#worktrees[place] ??= addWorktree(this.user.root, `branch-${this.#made++}`);
    return this.#worktrees[place];
  }

  #ledgerAt(folder) {
    return ledgerAt(folder, { env: this.user.env, home: this.user.home });
  }

  async #call(place, name, input) {
    const { context } = this.#ledgerAt(this.#at(place).folder);
    return callTool(name, input, context);
  }

  async start(place, slug) {
    const { isError, text } = await this.#call(place, 'todo_start', { slug, title: slug, take_over: true });
    expect(isError, text).toBe(this.states.get(slug) === 'closed');
    if (isError) return;
    write(this.#at(place).folder, `code-${this.#made++}.js`, slug);
    this.states.set(slug, 'doing');
  }

  async submit(place, slug) {
    if (this.states.get(slug) !== 'doing') await this.start(place, slug);
    const { isError, text } = await this.#call(place, 'todo_submit', { slug, summary: 'Done' });
    expect(isError, text).toBe(this.states.get(slug) === 'closed');
    if (!isError) this.states.set(slug, 'review');
  }

  async accept(place, slug) {
    if (this.states.get(slug) !== 'review') return;
    const { run } = this.#ledgerAt(this.#at(place).folder);
    const { digest } = await run('panel.work', { slug }, { caller: 'panel' });
    await run('accept', { slug, digest, version: (await run('show', { slug })).version }, { caller: 'terminal' });
    this.states.set(slug, 'closed');
  }

  commit(place) {
    commitAll(this.#at(place).folder);
  }

  merge(place) {
    this.commit(place);
    git(this.user.root, 'merge', '--no-edit', this.#at(place).branch);
  }

  rebase(place) {
    this.commit(place);
    git(this.#at(place).folder, 'rebase', 'main');
  }

  remove(place) {
    if (place === 0) return;
    this.commit(place);
    git(this.user.root, 'worktree', 'remove', this.#at(place).folder);
    this.#worktrees[place] = undefined;
  }

  async expectEveryTaskOnce() {
    const slugsIn = (wanted) => [...this.states].flatMap(([slug, state]) => (wanted(state) ? slug : [])).sort();
    const open = slugsIn((state) => state !== 'closed').map((slug) => `${slug} ${this.states.get(slug)}`);
    for (const folder of [this.user.root, ...this.#worktrees.flatMap((worktree) => worktree?.folder ?? [])]) {
      const { run } = this.#ledgerAt(folder);
      const { tasks } = await run('list');
      expect(tasks.map(({ slug, state }) => `${slug} ${state}`).sort()).toEqual(open);
      for (const slug of slugsIn((state) => state === 'closed')) {
        expect((await run('show', { slug })).task.completed).toBe(true);
      }
    }
    const { review } = await this.user.run('inbox');
    expect(review.map(({ slug }) => slug).sort()).toEqual(slugsIn((state) => state === 'review'));
  }
}

it('loses, revives and doubles no task, whatever agents, the owner and git do', { timeout: 600_000 }, async () => {
  const step = fc.tuple(
    fc.constantFrom('start', 'submit', 'accept', 'commit', 'merge', 'rebase', 'remove'),
    fc.integer({ min: 0, max: PLACES - 1 }),
    fc.constantFrom(...SLUGS),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
    const team = new Team(await userWithLedger());
    for (const [action, place, slug] of steps) {
      await team[action](place, slug);
      await team.expectEveryTaskOnce();
    }
  });
  await fc.assert(property, { seed: 2027, numRuns: Number(process.env.PROPERTY_RUNS ?? 5), endOnFailure: true });
});
