<script lang="ts">
  import { untrack } from 'svelte';
  import type { ChecklistName, TaskDetail } from '../../main/desktop/panel-types';
  import { call } from '../api';
  import Markdown from '../components/Markdown.svelte';
  import { app } from '../state/app.svelte';
  import { reportFailure } from '../state/toast.svelte';
  import type { OpenTask } from './open-task.svelte';
  import PartSection from './PartSection.svelte';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    list: ChecklistName;
    /** A longer list starts with only this many items, the open ones before the others. */
    most?: number;
  }
  const { task, open, list, most = Infinity }: Props = $props();
  const { items, prose } = $derived(task.body[list]);
  const length = $derived(items.length);
  let showsAll = $state(false);

  // It does not follow the ticks, so that an item stays under the pointer that ticks it.
  const folded = $derived.by(() => {
    if (showsAll || length <= most + 1) return new Set<number>();
    const states = untrack(() => items.map(({ done }, index) => ({ done, index })));
    const openFirst = states.toSorted((one, other) => Number(one.done) - Number(other.done));
    return new Set(openFirst.slice(most).map(({ index }) => index));
  });

  async function tick(box: HTMLInputElement, index: number): Promise<void> {
    const { root, slug, version } = task;
    const reply = await open.write(() => call('tick', { root, slug, version, list, index, done: box.checked }));
    box.checked = items[index]?.done ?? false;
    reportFailure(reply);
  }
</script>

<PartSection
  {task}
  {open}
  part={list}
  note={items.length > 0 ? `${items.filter((item) => item.done).length}/${items.length}` : ''}
>
  {#if prose}<Markdown text={prose} />{/if}
  {#each items as { text, done, depth }, index (index)}
    <div class="item" hidden={folded.has(index)} style:margin-left="{depth * 20}px">
      <input
        class="decisive"
        data-subject={text}
        type="checkbox"
        aria-label={text}
        checked={done}
        disabled={!!task.closed || !!task.fault}
        onchange={(event) => tick(event.currentTarget, index)}
      />
      <Markdown {text} />
    </div>
  {/each}
  {#if folded.size > 0}
    <button class="link meta" onclick={() => (showsAll = true)}>{app.text.verdict.more(folded.size)}</button>
  {/if}
</PartSection>

<style>
  .item {
    display: flex;
    gap: 8px;
    min-height: 20px;
  }
  .link {
    color: var(--accent);
  }
  input {
    margin-top: 2.5px;
  }
</style>
