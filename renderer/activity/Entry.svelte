<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Terminal from '@lucide/svelte/icons/terminal';
  import type { Activity } from '../../main/desktop/panel-types';
  import { type Mark, STATES } from '../components/mark';
  import StateIcon from '../components/StateIcon.svelte';
  import { app } from '../state/app.svelte';
  import { nav } from '../state/nav.svelte';

  const ICONS = { checkpoint: Flag, edited: Pencil, turn: Terminal };
  const MARKS: Partial<Record<string, Mark>> = {
    completed: 'completed',
    dropped: 'dropped',
    removed: 'missing',
    reopened: 'review',
  };

  interface Props {
    entry: Activity;
    /** It is the one that a search led to. */
    isMarked: boolean;
  }
  const { entry, isMarked }: Props = $props();
  const t = $derived(app.text);

  let isUnfolded = $state(false);
  const isWhole = $derived(isUnfolded || isMarked);
  const entered = $derived(STATES.find((each) => each === entry.state));
  const mark = $derived(entered ?? MARKS[entry.kind]);
  const Icon = $derived(entry.kind in ICONS ? ICONS[entry.kind as keyof typeof ICONS] : MessageSquare);
  const verb = $derived(entry.kind === 'moved' && entered ? t.movedTo(t.marks[entered]) : t.events[entry.kind]);

  const text = $derived.by(() => {
    const { event } = entry;
    if (event?.kind === 'turn') {
      return t.turn(event.number, event.tools, event.writes, t.records.turnSummary(event.text));
    }
    if (event?.kind === 'interrupted') return t.interrupted(event.refs, event.file);
    return event?.kind === 'edited' ? t.records.editedFields(entry.text) : entry.text;
  });

  function onclick(): void {
    // Only a task that still exists has a label.
    if (entry.slug && entry.label) nav.openTask({ ...entry, slug: entry.slug });
    else isUnfolded = !isUnfolded;
  }
</script>

<button aria-current={isMarked || undefined} {onclick}>
  <span class="glyph">
    {#if mark}<StateIcon {mark} />{:else}<Icon size={13} />{/if}
  </span>
  <span class="grow">
    {#if entry.slug}<span class="part clip">{entry.label ?? entry.slug}</span>{/if}
    {#if text}<span class={['text', { clamp: !isWhole, part: isWhole, muted: entry.kind === 'turn' }]}>
        {text}
      </span>{/if}
    <span class="part meta clip">{verb}</span>
  </span>
  <time class="meta" title={new Date(entry.at).toLocaleString(app.state.language)}>{app.age(entry.at)}</time>
</button>

<style>
  button {
    display: flex;
    gap: 8px;
    width: calc(100% - 12px);
    margin: 0 6px;
    padding: 5px 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current] {
    background: var(--selected);
    box-shadow: inset 2px 0 var(--accent);
  }
  .part {
    display: block;
  }
  .text {
    --lines: 3;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
