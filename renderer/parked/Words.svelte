<script lang="ts">
  import Markdown from '../components/Markdown.svelte';

  interface Props {
    text: string;
    /** Agents write Markdown. A person's `__init__.py` is not meant as bold. */
    isTyped: boolean;
  }
  const { text, isTyped }: Props = $props();
</script>

{#if isTyped}<p class="prose">{text}</p>{:else}<Markdown {text} />{/if}

<style>
  p {
    white-space: pre-wrap;
  }
</style>
