<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Pin from '@lucide/svelte/icons/pin';
  import PinOff from '@lucide/svelte/icons/pin-off';
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import X from '@lucide/svelte/icons/x';
  import { call } from '../api';
  import IconButton from '../components/IconButton.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt } from '../state/toast.svelte';

  const t = $derived(app.text);
  const isOnTop = $derived(app.state.settings.alwaysOnTop);
  /** The Inbox, agents and messages come from any folder, so the chosen repository's name over them would mislead. */
  const isAcrossFolders = $derived(
    (nav.tab === 'inbox' && nav.page !== 'settings') ||
      nav.page === 'found' ||
      nav.detail?.kind === 'agent' ||
      nav.detail?.kind === 'message',
  );
  const shown = $derived.by(() => {
    if (nav.detail?.kind === 'task') return app.repo(nav.detail.repo);
    if (nav.detail?.kind === 'source') return app.repo(nav.detail.root);
    return isAcrossFolders ? undefined : nav.repo;
  });
</script>

<header class="line">
  <h1 class="line">
    {#if nav.repo}
      <button
        class="switch line"
        title={t.switchRepository}
        aria-haspopup="dialog"
        onclick={() => dialogs.choose('switcher', {})}
      >
        <span class="clip">{shown?.name ?? t.allRepositories}</span>
        <span class="line muted"><ChevronsUpDown size={13} /></span>
      </button>
    {:else}
      <span class="switch line">Ledgerbar</span>
    {/if}
  </h1>
  <span class="branch line meta grow">
    {#if shown?.branch}<GitBranch size={12} /><span class="clip">{shown.branch}</span>{/if}
  </span>
  <IconButton icon={Search} label={t.search} onclick={() => dialogs.choose('palette', {})} />
  {#if app.state.windowing !== 'wayland'}
    <span class="pin">
      <IconButton
        icon={isOnTop ? Pin : PinOff}
        label={isOnTop ? t.unpinPanel : t.pinPanel}
        onclick={() => attempt('settings.update', { alwaysOnTop: !isOnTop })}
      />
    </span>
  {/if}
  <IconButton icon={Settings} label={t.settings.title} onclick={() => nav.goTo({ settings: true })} />
  <IconButton icon={X} label={t.hide} onclick={() => call('shell.hide', {})} />
</header>

<style>
  header {
    flex: none;
    gap: 0;
    height: 38px;
    padding: 2px 6px 0;
    -webkit-app-region: drag;
  }
  .switch {
    gap: 4px;
    height: 26px;
    padding: 0 6px;
    border-radius: var(--radius);
    font-size: 13.5px;
  }
  button.switch {
    -webkit-app-region: no-drag;
  }
  button.switch:hover {
    background: var(--hover);
  }
  .branch {
    gap: 3px;
    min-width: 24px;
    margin: 0 4px;
    overflow: hidden;
  }
  .pin {
    flex: none;
  }
  @media (width < 300px) {
    .branch {
      min-width: 0;
      margin: 0;
    }
    .pin,
    .branch > :global(*) {
      display: none;
    }
  }
  @media (height < 320px) {
    header {
      height: 30px;
    }
  }
</style>
