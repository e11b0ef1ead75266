<script lang="ts">
  import { revealedLine } from '../../main/text/hidden-characters';

  interface Props {
    path: string;
  }
  const { path }: Props = $props();
  const shown = $derived(revealedLine(path));
  const cut = $derived(shown.lastIndexOf('/') + 1);
</script>

<!-- Where there is too little room, the folders give way before the name. -->
<span class="path grow" title={shown}>
  <span class="clip muted folder">{shown.slice(0, cut)}</span><span class="clip name">{shown.slice(cut)}</span>
</span>

<style>
  .path {
    display: flex;
    font-size: 12px;
  }
  .name {
    flex: none;
    max-width: 100%;
    font-weight: 500;
  }
</style>
