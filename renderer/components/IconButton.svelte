<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    icon: Component<{ size?: number }>;
    label: string;
    onclick: () => unknown;
  }
  const { icon: Icon, label, onclick }: Props = $props();
</script>

<button aria-label={label} title={label} {onclick}><Icon size={15} /></button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 26px;
    height: 26px;
    border-radius: var(--radius);
    color: var(--muted);
    -webkit-app-region: no-drag;
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
