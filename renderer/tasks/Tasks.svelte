<script lang="ts">
  import FolderX from '@lucide/svelte/icons/folder-x';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import type { RepoSummary } from '../../main/desktop/panel-types';
  import Empty from '../components/Empty.svelte';
  import { sourceRows } from '../sources/source-rows.svelte';
  import SourcesOnly from '../sources/SourcesOnly.svelte';
  import { app } from '../state/app.svelte';
  import { attempt } from '../state/toast.svelte';
  import Ledger from './Ledger.svelte';

  interface Props {
    repo: RepoSummary;
  }
  const { repo }: Props = $props();
  const t = $derived(app.text);
  const path = $derived(app.shortPath(repo.root));
  const sources = sourceRows(() => repo.root);
  const createLedger = () => attempt('init', { root: repo.root, language: app.state.language });
</script>

{#if repo.status === 'ready'}
  <Ledger {repo} sources={sources.items} />
{:else if repo.status === 'no-ledger' && !sources.items}
  <div class="fill"></div>
{:else if repo.status === 'no-ledger' && sources.items?.length}
  <SourcesOnly items={sources.items} oncreate={createLedger} />
{:else if repo.status === 'no-ledger'}
  <Empty icon={NotebookPen} title={t.noLedger} body={t.noLedgerBody(path)}>
    <button class="button primary" onclick={createLedger}>
      {t.createLedger}
    </button>
  </Empty>
{:else}
  <Empty
    icon={FolderX}
    title={repo.status === 'missing' ? t.folderMissing : t.ledgerUnreadable}
    body={repo.reason ? app.explain(repo.reason) : t.folderMissingBody(path)}
  >
    <button class="button" onclick={() => attempt('repos.remove', { path: repo.root })}>{t.removeRepository}</button>
  </Empty>
{/if}
