<script lang="ts">
  import { message } from '../../main/text/message';
  import Hosts from '../agents/Hosts.svelte';
  import Bar from '../components/Bar.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';
  import { announce, attempt, toast } from '../state/toast.svelte';
  import Faults from './Faults.svelte';
  import Group from './Group.svelte';
  import Scan from './Scan.svelte';
  import Setting from './Setting.svelte';

  const MEMORY = [
    'memoryTab',
    'memoryEverywhere',
    'memoryReadOnly',
    'memoryPanelWrites',
    'memorySearch',
    'memoryHome',
    'memoryDataFolder',
    'memoryStateFolder',
    'memoryProfileUid',
    'memoryProjectLimit',
    'memoryRulesLimit',
    'memoryUserLimit',
    'memoryProfileLimit',
    'memoryDistilAbove',
  ] as const;

  const t = $derived(app.text.settings);
  const { windowing, canLaunchAtLogin, hasNotificationFailed, platform } = $derived(app.state);
  const isWaylandSession = $derived(windowing !== 'other');
  // On native Wayland it is the desktop that refuses, and the hint gives the way round.
  const shortcutProblem = $derived(windowing === 'wayland' ? undefined : app.state.shortcutProblem);

  async function installCommand(): Promise<void> {
    const reply = await attempt('install-command', {});
    if (reply.ok) toast.show(app.word(reply.value.reason));
  }
  const copyDiagnostics = () => announce('shell.copy-diagnostics', {}, app.text.copied);
</script>

<Bar title={t.title} onback={() => nav.back()} />
<div class="scroll">
  <div class="stack page">
    <Faults />
    <Group title={t.general}>
      <Setting name="theme" choices={t.themes} />
      <Setting name="accent" choices={t.accents} />
      <Setting name="language" choices={{ system: t.themes.system, en: 'English', zh: '中文' }} />
      <Setting
        name="shortcut"
        type="shortcut"
        hint={isWaylandSession ? `${t.shortcutHint} ${t.waylandShortcut}` : t.shortcutHint}
        problem={shortcutProblem && t.shortcutProblems[shortcutProblem]}
      />
      <Setting name="editor" hint={t.editorHint} />
      <Setting name="terminal" hint={t.terminalHint} />
      <Setting name="alwaysOnTop" hint={t.pinning[windowing]} isDisabled={windowing === 'wayland'} />
      <Setting
        name="launchAtLogin"
        hint={canLaunchAtLogin ? undefined : app.word(message('desktop.login-needs-app'))}
        isDisabled={!canLaunchAtLogin && !app.state.settings.launchAtLogin}
      />
      <div><button class="button" onclick={installCommand}>{t.installCommand}</button></div>
    </Group>
    <Group title={t.agents}>
      <Hosts />
      <Setting name="followAgent" />
      <Setting name="snapshotCharacters" />
      <Setting name="pinnedRoot" hint={t.pinnedRootHint} />
      <Setting name="planInPrompt" />
      <Setting name="planCollapsesFinished" />
      <Setting name="dshSectionOrder" />
    </Group>
    <Group title={t.notifications}>
      {#if hasNotificationFailed}
        <p class="failure" role="alert">{platform === 'darwin' ? t.allowNotificationsOnMac : t.allowNotifications}</p>
      {/if}
      <Setting name="notifyReviews" />
      <Setting name="notifyStale" />
      <Setting name="quietHours" />
      {#if app.state.settings.quietHours}
        <Setting name="quietFrom" type="time" />
        <Setting name="quietUntil" type="time" />
      {/if}
    </Group>
    <Group title={t.staleness}>
      <Setting name="behindEdits" />
      <Setting name="behindQuietMinutes" />
      <Setting name="stalledHours" />
      <Setting name="waitingHours" />
    </Group>
    <Scan />
    <Group title={app.text.tabs.memory}>
      {#each MEMORY as name (name)}<Setting
          {name}
          hint={name === 'memoryHome' ? t.memoryPathsHint : undefined}
        />{/each}
    </Group>
    <div class="line foot">
      <span class="meta version">Ledgerbar {app.state.version}</span>
      <button class="button" onclick={copyDiagnostics}>{t.diagnostics}</button>
      <button class="button" onclick={() => attempt('shell.quit', {})}>{app.text.quit}</button>
    </div>
  </div>
</div>

<style>
  .page {
    gap: 16px;
    max-width: 560px;
    margin: auto;
    padding: var(--gutter);
  }
  .version {
    margin-right: auto;
  }
  .foot {
    flex-wrap: wrap;
  }
</style>
