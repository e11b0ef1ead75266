<script lang="ts">
  interface Props {
    text: string;
  }
  const { text }: Props = $props();
</script>

<!-- For whatever the owner may have typed: their `__init__.py` is not meant as Markdown. -->
<p class="prose verbatim">{text}</p>

<style>
  .verbatim {
    white-space: pre-wrap;
    tab-size: 4;
  }
</style>
