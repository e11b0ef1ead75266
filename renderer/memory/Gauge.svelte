<script lang="ts">
  import { app } from '../state/app.svelte';

  interface Props {
    characters: number | undefined;
    limit: number;
  }
  const { characters = 0, limit }: Props = $props();
  const number = (value: number) => value.toLocaleString(app.state.language);
</script>

<span class={['line meta', { over: characters > limit }]}>
  {characters > 0 ? `${number(characters)} / ${number(limit)}` : app.text.memory.empty}
  <span class="track"><span style:width="{Math.min(100, (100 * characters) / limit)}%"></span></span>
</span>

<style>
  .track {
    flex: none;
    width: 36px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }
  .track span {
    display: block;
    height: 100%;
    background: var(--accent);
  }
  .over {
    --accent: var(--warn);
    color: var(--warn);
  }
</style>
