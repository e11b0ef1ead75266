<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { call } from '../api';
  import Banner from '../components/Banner.svelte';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Markdown from '../components/Markdown.svelte';
  import Reading from '../components/Reading.svelte';
  import ReplyBox from '../components/ReplyBox.svelte';
  import Section from '../components/Section.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import Verbatim from '../components/Verbatim.svelte';
  import { app } from '../state/app.svelte';
  import { dialogs } from '../state/dialogs.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { decide, decisionsFor, draftKeyOf, itemCommands, markOf, merge, openItem, undoScan } from './item-commands';
  import { isClosed } from './view.svelte';

  /** A longer title would fill the view as a heading, so the whole of it is shown as text instead. */
  const TITLE_CHARACTERS = 200;

  interface Props {
    id: string;
  }
  const props: Props = $props();
  // The view is made anew for each item, and an answer may come after it has closed.
  // svelte-ignore state_referenced_locally
  const { id } = props;
  const t = $derived(app.text.parked);

  const loaded = live(
    'parked.show',
    () => ({ id }),
    () => app.state.parked.revision,
  );
  const shown = $derived(loaded.value);
  const options = $derived(shown ? itemCommands(shown, loaded.reload) : []);
  const showMenu = () => options.length > 0 && dialogs.choose('menu', { title: t.actions, options });
  useKeys(() => ({ '.': showMenu }));

  const addNote = (note: string) => call('parked.update', { id, note });
  const actions = $derived.by(() => {
    if (!shown) return [];
    const { row } = shown;
    const decisions = decisionsFor(row).map((decision, index, all) => ({
      label: t.decisions[decision],
      isPrimary: index === all.length - 1,
      key: index === all.length - 1 ? 'a' : 'd',
      run: (note: string) => decide(row, decision, note),
    }));
    return [{ label: app.text.addNote, needsText: true, run: addNote }, ...decisions];
  });
</script>

<!-- Agents write Markdown; the owner does not. -->
{#snippet words(text: string, isTyped: boolean)}
  {#if isTyped}<Verbatim {text} />{:else}<Markdown {text} />{/if}
{/snippet}

<Bar onback={() => nav.back()}>
  <span class="meta clip grow" title={shown?.item.project}>
    {app.repo(shown?.row.repo)?.name ?? shown?.row.name} / {id}
  </span>
  {#if options.length > 0}<IconButton icon={Ellipsis} label={t.actions} onclick={showMenu} />{/if}
</Bar>
{#if shown}
  {const { item, row, similar } = $derived(shown)}
  {const isTitleLong = $derived(item.title.length > TITLE_CHARACTERS)}
  {#if row.isByScan}<Banner
      message={t.changedByScan}
      action={t.decisions['undo-scan']}
      onaction={() => undoScan(row)}
    />{/if}
  <div class="item">
    <Reading title={isTitleLong ? row.title : item.title}>
      {#snippet facts()}
        <StateIcon mark={markOf(row)} size={12} />
        <span class="meta clip">
          {[
            isClosed(row) || row.status !== 'open' ? t.statuses[row.status] : t.kinds[row.kind],
            t.authors[row.origin],
            row.sessionName,
            app.ago(row.at),
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {#if shown.isQueued}<span class="tag">{t.queued}</span>{/if}
        {#if row.isFromScan}<span class="tag">{t.fromScan}</span>{/if}
      {/snippet}
      {#if isTitleLong}<Verbatim text={item.title} />{/if}
      {#if item.body}{@render words(item.body, shown.isBodyTyped)}{/if}
      {#if similar}
        <Section title={t.similarItem}>
          <div class="line">
            <button class="link clip grow similar" title={similar.title} onclick={() => openItem(similar)}>
              {similar.title}
            </button>
            <button class="button" onclick={() => merge(row, similar.id)}>{t.merge}</button>
          </div>
        </Section>
      {/if}
      {#if item.notes.length > 0}
        <Section title={t.notes}>
          {#each item.notes.slice(-200) as { by, text, at }, index (index)}
            <div>
              <p class="meta">{t.authors[by]} · {app.ago(Date.parse(at) || undefined)}</p>
              {@render words(app.text.records.parkedNote(text), by === 'human')}
            </div>
          {/each}
        </Section>
      {/if}
      {#if item.earlier.length > 0}
        <Section title={t.earlier}>
          {#each item.earlier.slice(-200) as { title, body, at }, index (index)}
            <div>
              <p class="meta">{title ? t.replacedTitle : t.replacedBody} · {app.ago(Date.parse(at) || undefined)}</p>
              <Verbatim text={title ?? body ?? ''} />
            </div>
          {/each}
        </Section>
      {/if}
    </Reading>
  </div>
  <ReplyBox draftKey={draftKeyOf(id)} hint={t.noteHint} {actions} />
{:else if loaded.failure}
  <Empty icon={Bookmark} title={t.gone} body={loaded.problem} />
{/if}

<style>
  .item {
    display: contents;
  }
  .item :global(h2) {
    white-space: pre-wrap;
  }
  .similar {
    height: 24px;
    text-align: start;
  }
</style>
