import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Journal } from '../../main/agents/sessions/journal';
import { PanelPublisher } from '../../main/desktop/panel-publisher';
import { diagnose } from '../../main/ledger/doctor';
import { ledgerIn } from '../../main/ledger/locate';
import { applyChange, waitsForOwner } from '../../main/workspace/model/row-list';
import { Workspace } from '../../main/workspace/model/workspace';
import { rowPage } from '../../main/workspace/queries/row-pages';
import { commitAll, git, read, rewrite, write } from '../support/folders';
import { newLedger, tempFolder } from '../support/ledger';
import { ownCopyAt } from '../support/own-copy';
import { HOUR, newWorkspace, watching } from '../support/workspace';

const eventually = (get) => expect.poll(get, { timeout: 10_000, interval: 10 });
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

/** Stands where the page does: it keeps what it is sent, and patches its copies of one repository's rows. */
function listen(workspace, repository) {
  const view = overTheWire(rowPage(repository, 'all'));
  const page = { sent: [], all: view, waiting: { ...view, tasks: view.tasks.filter(waitsForOwner) } };
  function send(name, payload) {
    page.sent.push({ name, payload });
    for (const change of name === 'repos' ? overTheWire(payload) : []) {
      page.all = applyChange(page.all, change);
      page.waiting = applyChange(page.waiting, change, waitsForOwner);
    }
  }
  const publisher = new PanelPublisher({ workspace, state: () => ({}), send });
  onTestFinished(publisher.start());
  publisher.setShown(true);
  page.slugs = () =>
    page.sent.flatMap(({ name, payload }) => (name === 'repos' ? payload[0].patch : [])).map(({ slug }) => slug);
  return { page, publisher };
}

async function withTasks(count) {
  const all = await newWorkspace();
  for (let index = 0; index < count; index++) {
    await all.ledger.run('add', { slug: `t${index}`, title: `Task ${index}` });
  }
  await all.ledger.run('add', { slug: 'waits', title: 'Waits', depends_on: ['t1'] });
  await watching(all.workspace);
  return { ...all, ...all.ledger, ...listen(all.workspace, all.repository) };
}

const labelIn = (page, slug) => () => page.all.tasks.find((row) => row.slug === slug)?.label;

describe('a change', () => {
  it('makes and sends only its own row', async () => {
    const { run, repository, page } = await withTasks(40);
    const before = new Set(repository.rows);
    await run('note', { slug: 't5', note: 'Half way.' });
    await eventually(() => page.all.tasks.find(({ slug }) => slug === 't5').progress).toBe('Half way.');
    await eventually(() => repository.checkouts[0].awaits).toBeUndefined();

    expect(repository.rows.filter((row) => !before.has(row)).map(({ slug }) => slug)).toEqual(['t5']);
    expect(new Set(page.slugs())).toEqual(new Set(['t5']));
    expect(JSON.stringify(page.sent).length).toBeLessThan(2000);
  });

  it('also sends the rows that wait for its task', async () => {
    const { run, page } = await withTasks(3);
    await run('describe', { slug: 't1', description: 'Renamed' });
    await eventually(() => page.all.tasks.at(-1).waitsFor).toMatchObject([{ label: 'Renamed' }]);
    expect(new Set(page.slugs())).toEqual(new Set(['t1', 'waits']));
  });

  it('reaches a hidden panel only when it is shown, with the others in one step', async () => {
    const { run, repository, page, publisher } = await withTasks(3);
    publisher.setShown(false);
    for (const description of ['One', 'Two']) {
      await run('describe', { slug: 't2', description });
      await eventually(() => repository.rows[2].label).toBe(description);
    }
    await nextTurn();
    expect(page.sent).toEqual([]);

    publisher.setShown(true);
    expect(page.sent.map(({ name }) => name)).toEqual(['repos', 'state']);
    expect([page.slugs(), labelIn(page, 't2')()]).toEqual([['t2'], 'Two']);
  });

  it('is refused by a view that missed the one before', async () => {
    const { run, page } = await withTasks(3);
    const first = page.all;
    for (const description of ['One', 'Two']) {
      await run('describe', { slug: 't2', description });
      await eventually(labelIn(page, 't2')).toBe(description);
    }
    expect(applyChange(first, page.sent.findLast(({ name }) => name === 'repos').payload[0])).toBe('gap');
  });
});

it('looks at only its own repository for an agent’s tool call', async () => {
  const { workspace, shared, repository } = await newWorkspace();
  const other = await newLedger(shared);
  await workspace.refresh();
  const spies = [repository, workspace.find(other.root).repository].map((each) => vi.spyOn(each, 'updateStaleness'));
  const journal = new Journal(shared.home, 'one', shared.now);
  journal.set({ id: 'one', host: 'claude', root: repository.root });
  journal.save();
  workspace.readSessions(new Set(['one.jsonl']));
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 0]);
});

it.each([1, 2, 3])(
  'patches its way to what a fresh reading gives, over random edits (seed %i)',
  async (seed) => {
    let state = seed * 7919;
    function pick(choices) {
      state = (state * 48271) % 2147483647;
      return choices[state % choices.length];
    }
    const { workspace, shared, clock, ledger, repository } = await newWorkspace();
    const slugs = ['f', 'e', 'd', 'c', 'b', 'a'];
    for (const slug of slugs.slice(0, 4)) await ledger.run('add', { slug, title: slug });
    commitAll(ledger.root);
    const worktree = ownCopyAt(join(tempFolder(), 'feature'), shared);
    git(ledger.root, 'worktree', 'add', '-b', 'feature', worktree.root);
    await workspace.refresh();
    const { page, publisher } = listen(workspace, repository);

    const file = (slug) => `_todo/tasks/${slug}.md`;
    const byHand = (root, path, edit) => existsSync(join(root, path)) && rewrite(root, path, edit);
    const asOwner = { caller: 'panel' };
    const commands = [
      ({ run }, slug) =>
        run('add', { slug, title: pick([slug, 'Other']), depends_on: pick([undefined, [pick(slugs)]]) }),
      ({ run }, slug) => run('status', { slug, state: pick(['todo', 'doing', 'review']) }),
      ({ run }, slug) => run('note', { slug, note: `Note ${state}` }),
      ({ run }, slug) => run('describe', { slug, description: `Label ${state}` }),
      ({ run }, slug) => run('drop', { slug, reason: 'Not needed.' }, asOwner),
      ({ run }, slug) => run('reopen', { slug }, asOwner),
      ({ run }) => run('doctor', { fix: true }, asOwner),
    ];
    const handEdits = [
      ({ root }, slug) => rmSync(join(root, file(slug)), { force: true }),
      ({ root }, slug) =>
        byHand(root, file(slug), (text) => text.replace(/^status:.*/m, `status: ${pick(['odd', 'doing'])}`)),
      ({ root }, slug) =>
        write(root, file(slug), `---\ntitle: ${slug}\nstatus: blocked\ndepends_on: [${pick(slugs)}]\n---\n# ${slug}\n`),
      ({ root }, slug) =>
        byHand(root, '_todo/tasks.md', (text) => text.replace(`**${slug}** —`, `**${slug}** — Edited`)),
      ({ root }) => byHand(root, '_todo/context/log.md', (text) => text.replace(/^- .*\n/m, '')),
      ({ root }) => git(root, 'checkout', '-b', `branch-${state}`),
    ];
    function filesIn({ root }) {
      const paths = readdirSync(join(root, '_todo'), { recursive: true }).filter((path) => path.endsWith('.md'));
      return new Map(
        paths.map((path) => `_todo/${path.replaceAll('\\', '/')}`).map((path) => [path, read(root, path)]),
      );
    }

    for (let step = 0; step < 120; step++) {
      clock.time += HOUR;
      const place = pick([ledger, worktree]);
      const before = new Map([ledger, worktree].map((each) => [each, filesIn(each)]));
      // Many are refused, as for a task that is not there.
      const reply = await pick([...commands, ...commands, ...handEdits])({ ...place, run: place.attempt }, pick(slugs));
      expect(reply?.code, reply?.message).not.toBe('invalid');
      const changed = new Map();
      for (const [each, files] of before) {
        const after = filesIn(each);
        const paths = [...files.keys(), ...after.keys()].filter((path) => files.get(path) !== after.get(path));
        changed.set(each.root, new Set(paths));
      }

      publisher.setShown(pick([true, false]));
      await workspace.read(repository, { changed, depth: pick(['tasks', 'checked']) });
      if (pick([true, false, false])) continue;
      await workspace.read(repository, { changed: new Map(), depth: 'settled' });
      publisher.setShown(true);

      const fresh = new Workspace(workspace.options);
      await fresh.readList();
      const [expected] = fresh.repositories;
      const rows = overTheWire(expected.rows);
      expect(page.all.tasks).toEqual(rows);
      expect(page.waiting.tasks).toEqual(rows.filter(waitsForOwner));
      expect(repository.problems).toEqual(expected.problems);
      expect(repository.checkouts[0].problems).toEqual(diagnose(ledgerIn(ledger.root)).problems);
      expect(repository.summary().counts).toEqual(expected.summary().counts);
    }
    expect(page.slugs().length).toBeGreaterThan(20);
  },
  60_000,
);
