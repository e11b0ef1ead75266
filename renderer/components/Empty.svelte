<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component<{ size?: number; strokeWidth?: number }>;
    title: string;
    body?: string;
    children?: Snippet;
  }
  const { icon: Icon, title, body, children }: Props = $props();
</script>

<div class="scroll frame">
  <div class="stack empty">
    <span class="icon"><Icon size={22} strokeWidth={1.6} /></span>
    <h2>{title}</h2>
    {#if body}<p class="muted prose">{body}</p>{/if}
    {#if children}<div class="line actions">{@render children()}</div>{/if}
  </div>
</div>

<style>
  .frame {
    display: flex;
  }
  .empty {
    align-items: center;
    max-width: 330px;
    margin: auto;
    padding: 16px 20px 28px;
    text-align: center;
  }
  .icon {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    margin-bottom: 6px;
    border-radius: 12px;
    background: var(--selected);
    color: var(--accent);
  }
  h2 {
    font-size: 14px;
  }
  .actions {
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
    margin-top: 10px;
  }
  @media (height < 320px) {
    .icon {
      display: none;
    }
    .empty {
      padding: 8px;
    }
  }
</style>
