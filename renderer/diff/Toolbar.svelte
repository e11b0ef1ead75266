<script lang="ts">
  import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import ListTree from '@lucide/svelte/icons/list-tree';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import type { Size } from '../../main/review/types';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { getDiff } from './context';
  import { isUnderReview } from '../../main/review/under-review';
  import { growth } from './growth.svelte';
  import LineCounts from './LineCounts.svelte';
  import type { Navigation } from './navigation';

  interface Props {
    size: Size;
    navigation: Navigation;
  }
  const { size, navigation }: Props = $props();
  const { files } = getDiff();
  const t = $derived(app.text.diff);

  const reviewed = $derived(files.all.filter((view) => isUnderReview(view.file)));
  const viewedCount = $derived(reviewed.filter((view) => view.isViewed).length);
  const areAllOpen = $derived(files.all.every((view) => view.isOpen));
</script>

<!-- It sticks to the bottom until it is scrolled to and to the top afterwards, so the changes are always a click away. -->
<div class="line bar">
  <h3 class="grow">
    <button class="line" onclick={() => navigation.showStart()}>
      <span class="title">{t.title}</span>
      <span class="meta clip">
        {viewedCount > 0 ? t.viewedOf(viewedCount, reviewed.length) : t.files(reviewed.length)}
      </span>
      <LineCounts {size} />
    </button>
  </h3>
  {#if files.all.length > 0}
    <IconButton icon={ListTree} label="{t.goToFile} (T)" onclick={() => navigation.chooseFile()} />
    <IconButton
      icon={areAllOpen ? ChevronsDownUp : ChevronsUpDown}
      label="{areAllOpen ? t.foldAll : t.expandAll} (Z)"
      onclick={() => navigation.toggleAll()}
    />
  {/if}
  <IconButton
    icon={growth.isGrown ? Minimize : Maximize}
    label="{growth.isGrown ? t.restore : t.grow} (F)"
    onclick={() => navigation.toggleGrowth()}
  />
</div>

<style>
  /* The offsets take back the padding of the article that scrolls. */
  .bar {
    position: sticky;
    z-index: 2;
    top: calc(-1 * var(--gutter));
    bottom: -20px;
    flex: none;
    gap: 0;
    height: 32px;
    margin: 0 -14px;
    padding: 0 8px 0 14px;
    border-block: 1px solid var(--line);
    background: var(--surface);
    overflow-anchor: none;
  }
  button {
    width: 100%;
    height: 30px;
    overflow: hidden;
    font-weight: 400;
  }
  .title {
    flex: none;
    font-size: 12px;
    font-weight: 600;
  }
  @media (height < 320px) {
    .bar {
      position: static;
    }
  }
</style>
