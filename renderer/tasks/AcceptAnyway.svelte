<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Confirm from '../components/Confirm.svelte';
  import { app } from '../state/app.svelte';

  interface Props {
    label: string;
    doubts: string[];
    ondone: () => void;
  }
  const { label, doubts, ondone }: Props = $props();
  const t = $derived(app.text.verdict);
</script>

<Confirm title={t.acceptTitle(label)} action={t.acceptAnyway} failure={undefined} onconfirm={ondone}>
  <ul class="stack">
    {#each doubts as doubt, index (index)}
      <li><span class="glyph"><TriangleAlert size={13} /></span><span class="grow">{doubt}</span></li>
    {/each}
  </ul>
</Confirm>

<style>
  li {
    display: flex;
    gap: 8px;
  }
  .glyph {
    height: 17px;
    color: var(--warn);
  }
</style>
