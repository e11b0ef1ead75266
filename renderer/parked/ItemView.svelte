<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Banner from '../components/Banner.svelte';
  import Bar from '../components/Bar.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Markdown from '../components/Markdown.svelte';
  import Reading from '../components/Reading.svelte';
  import Reply from '../components/Reply.svelte';
  import Section from '../components/Section.svelte';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { useKeys } from '../state/keys.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { attempt, refusalOf } from '../state/toast.svelte';
  import { decide, decisionsFor, isClosed, itemCommands, markOf } from './item-commands';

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
  const showMenu = () => options.length > 0 && (nav.dialog = { kind: 'menu', title: t.actions, options });
  useKeys(() => ({ '.': showMenu }));

  const addNote = (note: string) => refusalOf('parked.update', { id, note });
  const actions = $derived.by(() => {
    if (!shown) return [];
    const { row } = shown;
    const decisions = decisionsFor(row).map((decision, index, all) => ({
      label: t.decisions[decision],
      isPrimary: index === all.length - 1,
      key: index === all.length - 1 ? 'a' : 'd',
      run: async (note: string) => (note.trim() ? await addNote(note) : undefined) ?? decide(row, decision),
    }));
    return [{ label: app.text.addNote, needsText: true, run: addNote }, ...decisions];
  });
</script>

<Bar onback={() => nav.back()}>
  <span class="meta clip grow" title={shown?.item.project}>{shown?.row.name} / {id}</span>
  {#if options.length > 0}<IconButton icon={Ellipsis} label={t.actions} onclick={showMenu} />{/if}
</Bar>
{#if shown}
  {const { item, row } = $derived(shown)}
  {#if row.isByScan}<Banner
      message={t.changedByScan}
      action={t.decisions['undo-scan']}
      onaction={() => attempt('parked.decide', { id, decision: 'undo-scan' })}
    />{/if}
  <Reading title={item.title}>
    {#snippet facts()}
      <StateIcon mark={markOf(row)} size={12} />
      <span class="meta clip">
        {[
          isClosed(row) || row.status !== 'open' ? t.statuses[row.status] : t.kinds[row.kind],
          t.authors[row.origin],
          row.session,
          app.ago(row.at),
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
      {#if shown.isQueued}<span class="tag">{t.queued}</span>{/if}
    {/snippet}
    {#if item.body}<Markdown text={item.body} />{/if}
    {#if item.notes.length > 0}
      <Section title={t.notes}>
        {#each item.notes.slice(-200) as { by, text, at }, index (index)}
          <div>
            <p class="meta">{t.authors[by]} · {app.ago(Date.parse(at) || undefined)}</p>
            <Markdown {text} />
          </div>
        {/each}
      </Section>
    {/if}
  </Reading>
  <Reply draftKey="parked {id}" hint={t.noteHint} {actions} />
{:else if loaded.failure}
  <Empty icon={Bookmark} title={t.gone} body={loaded.failure.message} />
{/if}
