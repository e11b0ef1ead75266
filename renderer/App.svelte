<script lang="ts">
  import { MINUTE_MS } from '../main/text/format';
  import { followAgents } from './agents/follow.svelte';
  import { call } from './api';
  import { keysOf } from './components/option';
  import { appCommands, repoCommands } from './palette/commands';
  import SampleBanner from './sample/SampleBanner.svelte';
  import SettingsBanner from './settings/SettingsBanner.svelte';
  import Dialogs from './shell/Dialogs.svelte';
  import DropZone from './shell/DropZone.svelte';
  import Grip from './shell/Grip.svelte';
  import Header from './shell/Header.svelte';
  import Panes from './shell/Panes.svelte';
  import Scanning from './shell/Scanning.svelte';
  import { app } from './state/app.svelte';
  import { dialogs } from './state/dialogs.svelte';
  import { dispatchKey, useKeys } from './state/keys.svelte';
  import { nav } from './state/nav.svelte';
  import { guardDecisions } from './state/steady';
  import { toast } from './state/toast.svelte';

  $effect(() => {
    const { language, platform, settings } = app.state;
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    Object.assign(document.documentElement.dataset, { platform, accent: settings.accent });
    app.now = Date.now();
  });

  $effect(() => {
    const timer = setInterval(() => (app.now = Date.now()), MINUTE_MS);
    return () => clearInterval(timer);
  });

  const isInInbox = $derived(nav.viewName === 'inbox' && !nav.detail);
  const shownRepo = $derived.by(() => {
    if (nav.detail) return nav.detail.kind === 'task' ? nav.detail.repo : undefined;
    return nav.viewName === 'tasks' ? nav.repo?.root : undefined;
  });
  const shownAgent = $derived(nav.detail?.kind === 'agent' ? nav.detail.id : undefined);
  $effect(() => void call('shell.showing', { inbox: isInInbox, repo: shownRepo, agent: shownAgent }));

  followAgents();
  $effect(guardDecisions);

  const hide = () => call('shell.hide', {});
  useKeys(
    () => ({
      ...keysOf([...appCommands(), ...repoCommands(nav.repo)]),
      Escape: () => nav.back() || hide(),
      u: () => toast.undo(),
      'mod+z': () => toast.undo(),
      'mod+w': hide,
      'mod+k': () => (dialogs.current?.kind === 'palette' ? dialogs.dismiss() : dialogs.choose('palette', {})),
    }),
    true,
  );
</script>

<svelte:window onkeydown={dispatchKey} onfocus={() => app.visits++} />

<Header />
<main class="fill">
  <SettingsBanner />
  <SampleBanner />
  <Scanning />
  <Panes />
  <DropZone />
</main>
<Dialogs />
<Grip />
