<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  interface Props {
    message: string;
    icon?: typeof TriangleAlert;
    tone?: 'warn' | 'blocked' | 'accent';
    action?: string;
    onaction?: () => unknown;
  }
  const { message, icon: Icon = TriangleAlert, tone = 'warn', action, onaction }: Props = $props();
</script>

<div class="banner line" style:--tone="var(--{tone})">
  <Icon size={13} />
  <p class="grow clamp" title={message}>{message}</p>
  {#if action}<button class="decisive" data-subject={message} onclick={onaction}>{action}</button>{/if}
</div>

<style>
  .banner {
    flex: none;
    gap: 8px;
    padding: 2px var(--gutter);
    min-height: 28px;
    background: color-mix(in srgb, var(--tone) 8%, var(--surface));
    color: var(--tone);
    font-size: 12px;
  }
  button {
    flex: none;
    height: 24px;
    font-weight: 600;
  }
  button:hover {
    text-decoration: underline;
  }
  @media (height < 320px) {
    .banner {
      min-height: 24px;
      padding-block: 0;
    }
    p {
      --lines: 1;
    }
  }
</style>
