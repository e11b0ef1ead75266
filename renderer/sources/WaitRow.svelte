<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import X from '@lucide/svelte/icons/x';
  import type { SourceWaitRow } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import Row from '../components/Row.svelte';
  import { app } from '../state/app.svelte';
  import { dismissWait, openWait, toolName } from './source-commands';
  import TrackButton from './TrackButton.svelte';

  interface Props {
    wait: SourceWaitRow;
  }
  const { wait }: Props = $props();
  const t = $derived(app.text.sources);
  const detail = $derived(`${toolName(wait.tool)} · ${wait.item === undefined ? t.allTicked : wait.item}`);
</script>

<Row label={wait.title} onclick={() => openWait(wait)}>
  {#snippet icon()}<FileText size={14} aria-hidden="true" />{/snippet}
  {#snippet below()}
    <span class="name clip">{app.repo(wait.root)?.name ?? wait.name}</span>
    <span class="clip grow" title={detail}>{detail}</span>
  {/snippet}
  {#snippet actions()}
    <span class="line track">
      <TrackButton root={wait.root} path={wait.path} item={wait.item} title={wait.title} />
    </span>
    <IconButton icon={X} label="{t.dismiss}: {wait.title}" onclick={() => dismissWait(wait)} />
  {/snippet}
</Row>

<style>
  .track {
    flex: none;
  }
  /* The opened source has the same button, and the row needs the room for its words. */
  @media (width < 320px) {
    .track {
      display: none;
    }
  }
</style>
