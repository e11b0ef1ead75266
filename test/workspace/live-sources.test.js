import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { summariseSources, trackedRefs } from '../../main/operations/source-views/summarise';
import { readBack } from '../../main/operations/read-back';
import { unlessFailed } from '../../main/text/refusal';
import { countOf, waitsIn } from '../../main/workspace/queries/waits';
import { SourceFolders } from '../../main/workspace/watch/source-folders';
import { SourceWatch } from '../../main/workspace/watch/watch-sources';
import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { HOUR, newWorkspace, watching } from '../support/workspace';

const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 10 });
const CHANGE = 'openspec/changes/add-refunds/tasks.md';
const BEADS = '.beads/issues.jsonl';
const plan = (...boxes) => boxes.map((box, index) => `- [${box}] 1.${index + 1} Step ${index + 1}\n`).join('');
const bead = (labels) => `${JSON.stringify({ id: 'pay-1', title: 'Choose a bank', status: 'open', labels })}\n`;

/** A repository with `files`, followed as the app follows it. `asked` lists each file that was read. */
async function followed(files = {}, { hasLedger = true } = {}) {
  const { workspace, shared, ledger, clock } = await newWorkspace();
  const root = hasLedger ? ledger.root : tempFolder();
  for (const [path, text] of Object.entries(files)) write(root, path, text);
  const panel = ledgerAt(root, { ...shared, caller: 'panel', workspace });
  if (!hasLedger) await panel.run('repos.add', { path: root }, { caller: 'terminal' });
  await watching(workspace);
  const asked = [];
  const failures = [];
  const watch = new SourceWatch(workspace, {
    summarise(question) {
      asked.push(...question.files.map(({ path }) => path));
      return summariseSources(question, { ...panel.context, onWritten: readBack(workspace) });
    },
    tracked: async (folder) => trackedRefs(folder),
    failed: (error) => failures.push(error),
  });
  watch.start();
  onTestFinished(async () => {
    await watch.stop();
    expect(failures).toEqual([]);
  });
  const { repository } = workspace.require(root);
  await eventually(() => repository.sourceRevision).toBeGreaterThan(0);
  const listed = () => repository.sourceList.sources.map(({ path, done, total }) => `${path} ${done}/${total}`);
  const waiting = async () => (await panel.run('sources.waiting')).map(({ ref }) => ref);
  async function dismiss() {
    const [{ ref, mark }] = await panel.run('sources.waiting');
    await panel.run('sources.dismiss', { ref, mark });
  }
  const atTerminal = ledgerAt(root, { ...shared, caller: 'terminal' });
  return { ...panel, atTerminal, workspace, repository, clock, watch, asked, listed, waiting, dismiss };
}

describe('the list of sources', () => {
  it.each([true, false])('follows a plan from its first folder to its archive (ledger: %s)', async (hasLedger) => {
    const { root, listed } = await followed({}, { hasLedger });
    write(root, CHANGE, plan(' ', ' '));
    await eventually(listed).toEqual([`${CHANGE} 0/2`]);
    write(root, `${CHANGE}.tmp`, plan('x', ' '));
    renameSync(join(root, `${CHANGE}.tmp`), join(root, CHANGE));
    await eventually(listed).toEqual([`${CHANGE} 1/2`]);
    mkdirSync(join(root, 'openspec/changes/archive'));
    renameSync(join(root, 'openspec/changes/add-refunds'), join(root, 'openspec/changes/archive/add-refunds'));
    await eventually(listed).toEqual([]);
  });

  it('follows a folder that is removed and made again at once, as a branch switch does', async () => {
    const { root, listed } = await followed({ [CHANGE]: plan(' ') });
    rmSync(join(root, 'openspec'), { recursive: true });
    write(root, CHANGE, plan(' ', ' '));
    await eventually(listed).toEqual([`${CHANGE} 0/2`]);
    write(root, CHANGE, plan('x', ' '));
    await eventually(listed).toEqual([`${CHANGE} 1/2`]);
  });

  it('follows a repository that goes and comes back', async () => {
    const { root, listed, repository } = await followed({ 'TODO.md': plan(' ') });
    const away = join(tempFolder(), 'away');
    renameSync(root, away);
    await eventually(() => [repository.summary().status, listed()]).toEqual(['missing', []]);
    renameSync(away, root);
    await eventually(listed).toEqual(['TODO.md 0/1']);
  });

  it('follows a tracker that has a file for each task', async () => {
    const task = (id, status) => `---\nid: task-${id}\ntitle: Task ${id}\nstatus: ${status}\n---\n`;
    const { root, listed } = await followed({ 'backlog/tasks/task-1 - One.md': task(1, 'To Do') });
    write(root, 'backlog/tasks/task-2 - Two.md', task(2, 'Done'));
    await eventually(listed).toEqual(['backlog 1/2']);
  });

  it('reads only the file that changed, also when asked to check them all', async () => {
    const { root, listed, asked, watch } = await followed({ [CHANGE]: plan(' '), 'TODO.md': plan(' ') });
    asked.length = 0;
    watch.refresh();
    write(root, 'openspec/changes/add-refunds/design.md', 'Notes');
    write(root, 'TODO.md', plan('x'));
    await eventually(listed).toContain('TODO.md 1/1');
    expect(new Set(asked)).toEqual(new Set(['TODO.md']));
  });

  it('is not woken by the other files in its folders', async () => {
    const root = tempFolder();
    write(root, BEADS, bead([]));
    const touched = new Set();
    const folders = new SourceFolders(root, (path) => touched.add(path), expect.unreachable);
    onTestFinished(() => folders.stop());
    await folders.survey();
    for (const path of ['build.log', '.beads/daemon.log', BEADS]) write(root, path, 'Changed');
    await eventually(() => touched.has(BEADS)).toBe(true);
    expect([...touched]).toEqual([BEADS]);
  });

  it.runIf(process.platform === 'linux')('watches no folder of code, and nothing once stopped', async () => {
    const watchCount = () =>
      readdirSync('/proc/self/fdinfo')
        .map((name) => unlessFailed(() => readFileSync(`/proc/self/fdinfo/${name}`, 'utf8')))
        .join('')
        .match(/^inotify/gm).length;
    const { watch } = await followed({ [CHANGE]: plan(' '), 'src/deep/a.js': '', 'openspec/specs/pay/spec.md': '' });
    const whileWatching = watchCount();
    await watch.stop();
    // The ledger's watcher shares the root's.
    expect(whileWatching - watchCount()).toBe(['openspec', 'changes', 'add-refunds'].length);
  });

  it('names a file that cannot be read, leaves out prose, and keeps no items', async () => {
    const { run } = await followed({
      [CHANGE]: Buffer.from([0xff, 0xfe, 0x41]),
      'TODO.md': plan('x'),
      'tasks/todo.md': 'Ideas',
    });
    const summaries = await run('sources.summaries');
    expect(summaries).toMatchObject([
      { path: 'TODO.md', isFinished: true, fault: undefined },
      { path: CHANGE, isFinished: false, fault: expect.any(Object) },
    ]);
    expect(summaries[0]).not.toHaveProperty('items');
  });

  it('opens only a file that is a source', async () => {
    const { run } = await followed({ 'TODO.md': plan(' '), 'notes.md': plan(' ') });
    expect((await run('sources.open', { path: 'TODO.md' })).source.items).toHaveLength(1);
    expect(await run('sources.open', { path: 'notes.md' })).toEqual({});
  });
});

describe('what waits for a person', () => {
  it('is in the inbox, and is neither counted nor ever stale', async () => {
    const { atTerminal, workspace, repository, clock, waiting } = await followed({
      [CHANGE]: plan('x'),
      [BEADS]: bead(['human']),
    });
    expect(await waiting()).toEqual([CHANGE, `${BEADS}#pay-1`]);
    clock.time += 1000 * HOUR;
    workspace.updateStaleness();
    expect(countOf(waitsIn(workspace))).toBe(0);
    expect(repository.summary()).toMatchObject({ counts: { review: 0 }, needsOwner: 0, stale: [] });
    expect(await atTerminal.run('inbox')).toMatchObject({
      review: [],
      stale: [],
      sources: [{ tool: 'openspec' }, { tool: 'beads', item: 'pay-1', title: 'Choose a bank' }],
    });
  });

  it('can be dismissed, for the command too, and brought back', async () => {
    const { run, atTerminal, waiting, dismiss } = await followed({ [CHANGE]: plan('x') });
    await dismiss();
    expect([await waiting(), (await atTerminal.run('inbox')).sources]).toEqual([[], []]);
    await run('sources.restore', { ref: CHANGE });
    expect(await waiting()).toEqual([CHANGE]);
  });

  it.each([
    [CHANGE, plan('x'), plan(' ')],
    [BEADS, bead(['human']), bead([])],
  ])('is listed again when %s waits anew', async (path, waits, goesOn) => {
    const { root, repository, waiting, dismiss } = await followed({ [path]: waits });
    await dismiss();
    write(root, path, goesOn);
    await eventually(() => repository.sourceList.sources[0]?.waits).toEqual([]);
    write(root, path, waits);
    await eventually(waiting).toHaveLength(1);
  });

  it('stays dismissed through a branch switch, until the plan has a new step', async () => {
    const { root, listed, waiting, dismiss } = await followed({ [CHANGE]: plan('x') });
    await dismiss();
    write(root, CHANGE, '');
    await eventually(listed).toEqual([]);
    write(root, CHANGE, `# Refunds\n\n${plan('x')}`);
    await eventually(listed).toHaveLength(1);
    expect(await waiting()).toEqual([]);
    write(root, CHANGE, plan('x', 'x'));
    await eventually(waiting).toEqual([CHANGE]);
  });

  it('is not listed once it is tracked, nor after that task is closed', async () => {
    const { run, atTerminal, waiting } = await followed({ [CHANGE]: plan('x'), [BEADS]: bead(['human']) });
    const { slug } = await run('source.track', { path: BEADS, id: 'pay-1' });
    await eventually(waiting).toEqual([CHANGE]);
    await run('drop', { slug, reason: 'Not needed', version: (await run('show', { slug })).version });
    expect((await atTerminal.run('inbox')).sources).toMatchObject([{ ref: CHANGE }]);
    expect((await run('sources.open', { path: BEADS })).source.items).toMatchObject([{ trackedBy: slug }]);
  });
});

describe('search', () => {
  it.each([true, false])('finds plans and their items (ledger: %s)', async (hasLedger) => {
    const files = {
      [CHANGE]: '- [ ] 1.1 Limit 退款\n- [ ] 1.2 Other\n',
      [BEADS]: bead([]).replace('bank', '\\u94f6\\u884c'),
    };
    const { atTerminal, root } = await followed(files, { hasLedger });
    const found = async (text, all) => (await atTerminal.run('search', { text, all })).hits;
    expect(await found('退款 limit')).toMatchObject([{ kind: 'source', repo: root, id: CHANGE, line: 1 }]);
    expect(await found('add-refunds', true)).toMatchObject([{ kind: 'source', label: 'add-refunds' }]);
    expect(await found('银行')).toMatchObject([{ id: BEADS, item: 'pay-1' }]);
  });

  it('names a source that it could not read, and says when there is more', async () => {
    const { atTerminal } = await followed({ 'TODO.md': Buffer.from([0xff, 0xfe, 0x41]), [CHANGE]: plan(' ', ' ') });
    expect(await atTerminal.run('search', { text: 'step', limit: 1 })).toMatchObject({
      hits: [{ id: CHANGE }],
      hasMore: true,
      unreadable: [expect.stringContaining('TODO.md')],
    });
  });
});
