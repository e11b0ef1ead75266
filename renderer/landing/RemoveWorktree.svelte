<script lang="ts">
  import Confirm from '../components/Confirm.svelte';
  import { app } from '../state/app.svelte';

  interface Props {
    path: string;
    ignored: string[];
    ondone: () => void;
  }
  const { path, ignored, ondone }: Props = $props();
  const t = $derived(app.text.landing);
</script>

<Confirm title={t.removeTitle} action={t.removeAction} failure={undefined} onconfirm={ondone}>
  {#if ignored.length > 0}
    <div>
      <p class="warning">{t.ignored(ignored.length)}</p>
      <ul class="path">
        {#each ignored as name (name)}<li>{name}</li>{/each}
      </ul>
    </div>
  {/if}
  <div>
    <p class="path">{path}</p>
    <p class="muted">{t.branchStays}</p>
  </div>
</Confirm>

<style>
  .warning {
    color: var(--warn);
  }
  .path {
    font-family: var(--mono);
    font-size: 11.5px;
    overflow-wrap: anywhere;
  }
</style>
