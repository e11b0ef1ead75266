<script lang="ts">
  import { type Snippet, untrack } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import { quotedLine } from '../../main/review/comments';
  import type { Changes, Scope } from '../../main/review/types';
  import { app } from '../state/app.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { attempt } from '../state/toast.svelte';
  import { HEIGHTS, setDiff } from './context';
  import { Cursor } from './cursor.svelte';
  import File from './File.svelte';
  import type { FileView } from './file-view.svelte';
  import { changedLines, FileViews } from './file-views.svelte';
  import FileList from './FileList.svelte';
  import { Navigation } from './navigation';
  import Near from './Near.svelte';
  import Notes from './Notes.svelte';
  import { Pace } from './pace';
  import type { LinePlace, LineRange } from './place';
  import Toolbar from './Toolbar.svelte';

  /** The least widths, in pixels, for two columns of code, and for the file list beside those. */
  const WIDE = { sideBySide: 860, fileList: 1110 };
  /** The toolbar's height and some air, in pixels. */
  const ABOVE_LIST = 48;

  interface Props {
    task: TaskDetail;
    changes: Changes;
    onscope: (scope: Scope) => void;
    onchoose: ((range: LineRange) => void) | undefined;
    annotated: LinePlace[];
    under: Snippet<[LinePlace]> | undefined;
  }
  const { task, changes, onscope, onchoose, annotated, under }: Props = $props();
  const t = $derived(app.text.diff);

  let frame = $state<HTMLElement>();
  let room = $state.raw({ width: 0, height: 0 });
  let isDragging = false;

  const { root, slug } = untrack(() => task);
  const files = new FileViews({ root, slug, changes: () => changes, annotated: () => annotated });
  const cursor = new Cursor(files);
  const navigation = new Navigation(files, cursor, () => frame);
  const isSideBySide = $derived(room.width >= WIDE.sideBySide);

  setDiff({
    files,
    cursor,
    pace: new Pace(),
    get isSideBySide() {
      return isSideBySide;
    },
    get under() {
      return under;
    },
    press(view, row, event) {
      if (event.button !== 0) return;
      event.preventDefault();
      isDragging = true;
      cursor.put(view, row, event.shiftKey);
    },
    enter(view, row) {
      if (isDragging && view === cursor.view) cursor.put(view, row, true);
    },
    edit(view) {
      const range = cursor.view === view ? cursor.range : undefined;
      const line = range?.side === 'after' ? range.from : undefined;
      return attempt('shell.edit', { root: task.workRoot, path: view.path, isFromTop: true, line });
    },
  });

  export function show(path: string | undefined): void {
    const view = files.all.find((each) => each.path === path);
    if (view) navigation.open(view);
    else navigation.showStart();
  }

  function choose(): void {
    if (cursor.range) onchoose?.(cursor.range);
  }

  function release(): void {
    if (isDragging) choose();
    isDragging = false;
  }

  function toggleScope(): boolean {
    if (changes.reviewedRound === undefined) return false;
    onscope(changes.scope === 'whole' ? 'since-review' : 'whole');
    return true;
  }

  useKeys(() => ({ ...navigation.keys(choose), b: toggleScope }));

  function measure(node: HTMLElement) {
    const scroller = node.closest('.scroll') ?? node;
    const observer = new ResizeObserver(() => {
      const wasWidth = room.width;
      room = { width: node.clientWidth, height: scroller.clientHeight };
      if (room.width !== wasWidth) navigation.resized();
    });
    observer.observe(scroller);
    return () => observer.disconnect();
  }

  const guess = (view: FileView) => HEIGHTS.heading + (view.isOpen ? changedLines(view.file) * HEIGHTS.line : 0);
</script>

<svelte:window onpointerup={release} onpointercancel={() => (isDragging = false)} />

<Toolbar size={changes.size} {navigation} />
<div class="changes" bind:this={frame} {@attach measure}>
  {#if room.width >= WIDE.fileList && files.all.length > 1}
    <FileList height={room.height - ABOVE_LIST} onopen={(view) => navigation.open(view)} />
  {/if}
  <div class="stack grow">
    <Notes {changes} {onscope} />
    {#each files.groups as { key, whose, tasks, hasHeading, views } (key)}
      {#if hasHeading}
        <h4 class="meta {whose}">{t.groups[whose](tasks)}</h4>
      {/if}
      {#each views as view (view.path)}
        <div data-path={view.path}>
          <Near guess={guess(view)} isNeeded={view === files.all[0] || view === cursor.view}><File {view} /></Near>
        </div>
      {/each}
    {/each}
  </div>
  <p class="unseen" aria-live="polite">
    {cursor.row ? `${cursor.range?.to}: ${quotedLine(cursor.row.text)}` : cursor.view?.path}
  </p>
</div>

<style>
  .changes {
    /* What the toolbar covers. */
    --stuck: 32px;
    position: relative;
    display: flex;
    flex: none;
    align-items: start;
    gap: 12px;
    margin-top: -8px;
    scroll-margin-top: 40px;
  }
  h4 {
    margin-top: 8px;
    overflow-wrap: anywhere;
  }
  .unknown {
    color: var(--warn);
  }
  @media (height < 320px) {
    .changes {
      --stuck: 0px;
    }
  }
</style>
