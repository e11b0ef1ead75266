<script lang="ts">
  import Brain from '@lucide/svelte/icons/brain';
  import FilePen from '@lucide/svelte/icons/file-pen';
  import HistoryIcon from '@lucide/svelte/icons/history';
  import type { Reply, Section } from '../../main/desktop/panel-types';
  import { call } from '../api';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Reading from '../components/Reading.svelte';
  import ReplyBox from '../components/ReplyBox.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { announce } from '../state/toast.svelte';
  import Blocks from './Blocks.svelte';
  import { Editing, type File, offerUndo } from './editing.svelte';
  import Editor from './Editor.svelte';
  import Gauge from './Gauge.svelte';
  import History from './History.svelte';
  import { watchMemory } from './watch.svelte';

  interface Props {
    root: string;
    id: string;
    line?: number;
  }
  const props: Props = $props();
  // The view is made anew for each file.
  // svelte-ignore state_referenced_locally
  const { root, id, line } = props;
  const t = $derived(app.text.memory);

  watchMemory(() => root);
  const editing = new Editing(root, id);
  const edit = $derived(editing.edit);
  const isEditing = $derived(editing.canSave);
  const loaded = live(
    'memory.open',
    () => ({ root, id }),
    () => app.state.memoryRevision,
    () => app.visits,
    () => isEditing,
  );
  const file = $derived(loaded.value);
  let showsHistory = $state(false);

  async function append({ target, date }: File, text: string, section?: Section): Promise<Reply<unknown>> {
    const input = { root, target, date, text, section: section?.heading, line: section?.line };
    const reply = await call('memory.append', input);
    if (reply.ok) offerUndo(root, { target, date }, reply.value, t.saved);
    await loaded.reload();
    return reply;
  }

  function addTo(shown: File, section: Section): void {
    const title = section.heading;
    const question = { title, action: app.text.add, placeholder: t.entryHint, draftKey: `${root}\n${id}\n${title}` };
    void dialogs.ask(question, (text) => append(shown, text, section));
  }

  const editSource = () => file?.isWritable && !edit && editing.begin(file, { line: 1, endLine: file.lineCount });

  /** False leaves the key to whatever else wants it. */
  function closeHistory(): boolean {
    const wasShown = showsHistory;
    showsHistory = false;
    return wasShown;
  }

  useKeys(() => ({ e: editSource, Escape: closeHistory }));
</script>

<Bar onback={() => closeHistory() || nav.back()}>
  <span class="meta clip grow" title={file?.path}>{file && app.shortPath(file.path)}</span>
  {#if file?.isWritable && !edit}
    <IconButton icon={HistoryIcon} label={t.history} onclick={() => (showsHistory = !showsHistory)} />
    <IconButton icon={FilePen} label={t.editSource} onclick={editSource} />
  {/if}
</Bar>
{#if file && isEditing}
  <Editor {editing} {file} />
{:else if file && showsHistory}
  <History {root} {id} {file} ondone={() => (showsHistory = false)} />
{:else if file}
  <Reading title={t.files[id] ?? id}>
    {#snippet facts()}{#if file.limit}<Gauge characters={file.content.length} limit={file.limit} />{/if}{/snippet}
    {#if edit}
      <div class="stack aside">
        <div class="line">
          <h3 class="grow">{t.yourText}</h3>
          <button class="button" onclick={() => announce('shell.copy', { text: edit.text }, app.text.copied)}>
            {app.text.copy}
          </button>
          <button class="button" onclick={() => editing.end()}>{t.discard}</button>
        </div>
        <pre class="prose">{edit.text}</pre>
      </div>
    {/if}
    <Blocks
      {file}
      {line}
      onedit={file.isWritable && !edit ? (span) => editing.begin(file, span) : undefined}
      onadd={(section) => addTo(file, section)}
    />
  </Reading>
  {#if file.isWritable}<ReplyBox
      draftKey="memory {root} {id}"
      hint={t.entryHint}
      actions={[{ label: t.addEntry, needsText: true, run: (text) => append(file, text) }]}
    />{/if}
{:else if loaded.failure}
  <Empty icon={Brain} title={t.unreadable} body={loaded.problem} />
{/if}

<style>
  .aside {
    padding: 8px 10px;
    border: 1px solid var(--warn);
    border-radius: 8px;
    font-size: 12px;
  }
  pre {
    white-space: pre-wrap;
  }
</style>
