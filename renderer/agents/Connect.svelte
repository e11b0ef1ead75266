<script lang="ts">
  import type { Connection, Failure } from '../../main/desktop/panel-types';
  import { call, failureIn } from '../api';
  import Changes from '../components/Changes.svelte';
  import Confirm from '../components/Confirm.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { toast } from '../state/toast.svelte';

  interface Props {
    connection: Connection;
    ondone: () => void;
  }
  const { connection, ondone }: Props = $props();
  const { host, name, isConnected, isOutdated, hasTaskList, hasScan } = $derived(connection);
  const t = $derived(app.text.agents);

  let taskList = $state(false);
  let scan = $state(false);
  let failure = $state.raw<Failure>();
  /** An update keeps the choices that were made on connecting. */
  const hasChoices = $derived(!isConnected && !isOutdated);
  const request = $derived({ host, ...(hasChoices && { taskList }) });
  const connecting = live('connect', () => (isConnected ? undefined : { ...request, preview: true }));
  const disconnecting = live('disconnect', () => (isConnected ? { host, preview: true } : undefined));
  const preview = $derived(isConnected ? disconnecting : connecting);
  const connectAction = $derived(isOutdated ? t.update : t.connect);
  const action = $derived(isConnected ? t.disconnect : connectAction);

  async function confirm(): Promise<void> {
    const options = { ...request, ...(scan && { scan }) };
    const reply = await (isConnected ? call('disconnect', { host }) : call('connect', options));
    failure = failureIn(reply);
    if (!reply.ok) return;
    // Connecting has saved the choice. This makes the running app take it in.
    if (scan) await call('settings.update', { scanEnabled: true });
    const notes = reply.value.reasons.map((note) => app.word(note));
    if (!isConnected) toast.show(t.nowConnected(notes));
    ondone();
  }
</script>

<Confirm
  title="{action} {name}"
  action={preview.latest && action}
  failure={failure ?? preview.failure}
  onconfirm={confirm}
>
  {#if hasChoices && hasTaskList}<label><input type="checkbox" bind:checked={taskList} />{t.taskList}</label>{/if}
  {#if hasChoices && hasScan && !app.state.settings.scanEnabled}
    <label>
      <input type="checkbox" bind:checked={scan} /><span>
        {app.text.settings.labels.scanEnabled}<br /><span class="muted">{app.text.settings.scanHint}</span>
      </span>
    </label>
  {/if}
  {#if preview.latest}
    {#if isOutdated && !isConnected}
      {#each preview.latest.reasons as note (note.id)}<p>{app.word(note)}</p>{/each}
    {/if}
    <div class="stack"><Changes changes={preview.latest.changes} none={t.noChange} /></div>
    {#if preview.latest.ownFiles.length > 0}
      <Section title={t.ownFiles}>
        {#each preview.latest.ownFiles as file (file)}<code class="muted">{app.shortPath(file)}</code>{/each}
      </Section>
    {/if}
  {/if}
</Confirm>

<style>
  label {
    display: flex;
    gap: 8px;
  }
  input {
    margin-top: 2px;
  }
</style>
