// Three sessions, a person and upstream work on one repository at random. REVIEW_SEEDS=100 runs more seeds.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { agentIn, repositoryWith, reviewOf, textOf } from '../support/agents-at-work';
import { commitAll, filesIn, git, read, rewrite } from '../support/folders';
import { tempFolder } from '../support/ledger';

const SEEDS = Array.from({ length: Number(process.env.REVIEW_SEEDS ?? 3) }, (_, index) => index + 1);
const STEPS = 40;
const HOSTS = { a: 'claude', b: 'codex', c: 'dsh' };
const SLUGS = Object.keys(HOSTS);
/**
 * Upstream writes above these lines and everybody else below them, so that a rebase meets no conflict. They are most of
 * a file, so that a rename is seen as one.
 */
const FIXED_LINES = 150;
/** The one line that is not unique. */
const BRACE = '}';

const numbered = (name, count) => Array.from({ length: count }, (_, index) => `${name} ${index}`);
const linesIn = (text) => text.split('\n').slice(0, -1);
const isUnique = (line) => line !== BRACE;
const isFixed = (line) => line.includes(' fixed ');
const sourcesIn = (root) => Object.entries(filesIn(root)).filter(([path]) => path.endsWith('.ts'));

class World {
  /** By a line's text: who wrote it and who last removed it. A command's or a person's has no `slug`. */
  writers = new Map();
  removers = new Map();
  braces = { a: 0, b: 0, c: 0 };
  agents = {};
  #names = 0;

  async open(seed) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: STEPS * 30 });
    const source = (name) => textOf([...numbered(`${name} fixed`, FIXED_LINES), ...numbered(`${name} body`, 6), BRACE]);
    this.repository = await repositoryWith({ 'x.ts': source('x'), 'y.ts': source('y') });
    this.root = this.repository.root;
    this.upstream = tempFolder();
    git(this.upstream, 'clone', this.root, '.');
    git(this.root, 'remote', 'add', 'origin', this.upstream);
    git(this.root, 'fetch');
    git(this.root, 'branch', '--set-upstream-to=origin/main');
    for (const slug of SLUGS) this.agents[slug] = await agentIn(this.repository, `session-${slug}`, HOSTS[slug]);
    await this.agents.a.start('a');
    await this.agents.b.start('b');
    await this.toolEdit('c');
    await this.agents.c.start('c');
  }

  below = (count) => this.numbers.pop() % count;
  pick = (items) => items[this.below(items.length)];
  fresh = (name) => `${name}-${this.#names++}`;

  /** Replaces or keeps one unique line, and adds some below it. */
  plan(slug, spared) {
    const [path, text] = this.pick(sourcesIn(this.root).filter(([name]) => !spared || name === spared.path));
    const anchors = linesIn(text).filter((line) => isUnique(line) && !isFixed(line) && !line.startsWith('upstream'));
    const anchor = this.pick(anchors.filter((line) => line !== spared?.anchor));
    const isRemoval = anchors.length > 3 && this.below(2) === 0;
    const count = this.below(3) + (isRemoval ? 0 : 1);
    const added = Array.from({ length: count }, () => `${this.fresh(slug ?? 'nobody')};`);
    for (const line of added) this.writers.set(line, slug);
    if (isRemoval) this.removers.set(anchor, slug);
    if (count > 0 && this.below(2) === 0) {
      added.push(BRACE);
      if (slug) this.braces[slug]++;
    }
    const from = `${anchor}\n`;
    const to = textOf(isRemoval ? added : [anchor, ...added]);
    const apply = () => rewrite(this.root, path, (now) => now.replace(from, to));
    return { path, anchor, isRemoval, added, from, to, apply };
  }

  /** Announces a planned edit with the tool of the session's host. */
  begin(slug, { path, anchor, isRemoval, added, from, to }) {
    const { begin } = this.agents[slug];
    if (slug === 'a') return begin('Edit', { file_path: path, old_string: from, new_string: to });
    if (slug === 'c') return begin('str_replace_editor', { command: 'str_replace', path, old_str: from, new_str: to });
    const lines = textOf([`${isRemoval ? '-' : ' '}${anchor}`, ...added.map((line) => `+${line}`)]);
    return begin('apply_patch', { command: `*** Begin Patch\n*** Update File: ${path}\n@@\n${lines}*** End Patch` });
  }

  async toolEdit(slug = this.pick(SLUGS)) {
    const plan = this.plan(slug);
    const end = await this.begin(slug, plan);
    plan.apply();
    await end();
  }

  async overlappingEdits() {
    const one = this.pick(SLUGS);
    const other = this.pick(SLUGS.filter((slug) => slug !== one));
    const first = this.plan(one);
    const second = this.plan(other, first);
    const ends = [await this.begin(one, first), await this.begin(other, second)];
    first.apply();
    second.apply();
    for (const end of this.below(2) === 0 ? ends : ends.toReversed()) await end();
  }

  async wholeWrite() {
    const { path, from, to } = this.plan('a');
    await this.agents.a.write(path, read(this.root, path).replace(from, to));
  }

  async newFile() {
    const name = this.fresh('new');
    const lines = numbered(`${name} line`, 8);
    for (const line of lines) this.writers.set(line, 'a');
    await this.agents.a.write(`${name}.ts`, textOf(lines));
  }

  commandEdit = () => this.agents[this.pick(SLUGS)].shell('./change', this.plan().apply);
  handEdit = () => this.plan().apply();
  commit = () => commitAll(this.root);

  amend() {
    const isUpstreams = git(this.root, 'rev-list', '--count', 'origin/main..HEAD') === '0';
    if (!isUpstreams) git(this.root, 'commit', '-a', '--amend', '--allow-empty', '--no-edit');
  }

  rename() {
    const [path] = this.pick(sourcesIn(this.root));
    this.commit();
    renameSync(join(this.root, path), join(this.root, `${this.fresh('renamed')}.ts`));
    this.commit();
  }

  /** Undoes an edit that was committed by itself. */
  async revert() {
    this.commit();
    const removers = new Map(this.removers);
    await this.toolEdit();
    this.commit();
    git(this.root, 'revert', '--no-edit', 'HEAD');
    this.removers = removers;
  }

  rebase() {
    rewrite(this.upstream, this.pick(['x.ts', 'y.ts']), (text) => `${this.fresh('upstream')};\n${text}`);
    commitAll(this.upstream);
    git(this.root, 'pull', '--rebase', '--autostash');
  }
}

const ACTIONS = [
  ...Array(5).fill('toolEdit'),
  ...['overlappingEdits', 'overlappingEdits', 'wholeWrite', 'newFile', 'commandEdit', 'handEdit'],
  ...['commit', 'amend', 'rename', 'revert', 'rebase'],
];

async function expectTrueReview(world, slug) {
  const uniqueLines = (root) => sourcesIn(root).flatMap(([, text]) => linesIn(text).filter(isUnique));
  const before = uniqueLines(world.upstream);
  const after = uniqueLines(world.root);
  const rows = (await reviewOf(world.repository, slug)).files.flatMap((file) => file.rows);
  const authorOf = ({ author }) => (author.whose === 'own' ? slug : author.task?.slug);

  function expectSide(kind, changed, authors) {
    const shown = rows.filter((row) => row.kind === kind && isUnique(row.text));
    expect(shown.map(({ text }) => text).sort()).toEqual(changed.sort());
    expect(shown.map((row) => [row.text, authorOf(row)])).toEqual(shown.map(({ text }) => [text, authors.get(text)]));
  }
  const onlyIn = (lines, others) => lines.filter((line) => !others.includes(line));
  expectSide('added', onlyIn(after, before), world.writers);
  expectSide('removed', onlyIn(before, after), world.removers);
  const ownBraces = rows.filter((row) => row.kind === 'added' && !isUnique(row.text) && authorOf(row) === slug);
  expect(ownBraces.length).toBeLessThanOrEqual(world.braces[slug]);
}

it.each(SEEDS)('shows every changed line once, with its true author (seed %i)', { timeout: 120_000 }, async (seed) => {
  const world = new World();
  await world.open(seed);
  for (let step = 1; step <= STEPS; step++) {
    await world[world.pick(ACTIONS)]();
    if (step % 10 === 0) await expectTrueReview(world, world.pick(SLUGS));
  }
  for (const slug of SLUGS) await expectTrueReview(world, slug);
});
