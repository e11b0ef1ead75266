<script lang="ts">
  import { revealHidden } from '../../main/text/hidden-characters';

  interface Props {
    text: string;
  }
  const { text }: Props = $props();
</script>

<!-- For a command: every character shows, in the order in which it would be read by a shell. -->
<pre class="card prose">{#each revealHidden(text) as piece, index (index)}{#if piece.isHidden}<mark class="invisible"
        >{piece.text}</mark
      >{:else}{piece.text}{/if}{/each}</pre>

<style>
  pre {
    flex: none;
    font-size: 12px;
    font-variant-ligatures: none;
    white-space: break-spaces;
    tab-size: 4;
    /* Right-to-left letters would otherwise swap the words around them. */
    direction: ltr;
    unicode-bidi: bidi-override;
  }
</style>
