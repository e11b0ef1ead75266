<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TaskDetail } from '../../main/desktop/panel-types';
  import Section from '../components/Section.svelte';
  import { app } from '../state/app.svelte';
  import EditButton from './EditButton.svelte';
  import type { OpenTask } from './open-task.svelte';
  import { type EditedPart, PartEdit } from './part-edit';
  import PartEditor from './PartEditor.svelte';

  interface Props {
    task: TaskDetail;
    open: OpenTask;
    part: EditedPart;
    note?: string;
    /** The part as it reads while it is not being edited. */
    children: Snippet;
  }
  const { task, open, part, note, children }: Props = $props();
  const edit = $derived(new PartEdit(task, part));
</script>

{#if edit.isOpen || task.parts[part]}
  <Section title={app.text.editing.parts[part]} {note}>
    {#snippet action()}<EditButton {edit} />{/snippet}
    {#if edit.isOpen}<PartEditor {edit} {open} />{:else}{@render children()}{/if}
  </Section>
{/if}
