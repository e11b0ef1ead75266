<script lang="ts">
  import type { Failure, Message, Settings, ShortcutProblem } from '../../main/desktop/panel-types';
  import { message } from '../../main/text/message';
  import { call } from '../api';
  import { app } from '../state/app.svelte';
  import { acceleratorOf } from './accelerator';

  interface Props {
    name: keyof typeof app.text.settings.labels;
    choices?: Record<string, string>;
    type?: 'time' | 'shortcut';
    hint?: string;
    problem?: string;
    /** For a switch that can have no effect here. */
    isDisabled?: boolean;
  }
  const { name, choices, type, hint, problem, isDisabled = false }: Props = $props();
  const id = $props.id();
  const value = $derived(app.state.settings[name satisfies keyof Settings]);
  let failure = $state<string>();

  function reasonFor({ reason, details = {} }: Failure): string {
    const { expected, shortcutProblem } = details as { expected?: Message; shortcutProblem?: ShortcutProblem };
    const t = app.text.settings;
    if (shortcutProblem) return t.shortcutProblems[shortcutProblem];
    return app.explain(expected ? message('settings.enter', { expected }) : reason);
  }

  async function save(next: string | number | boolean, field: HTMLInputElement | HTMLSelectElement): Promise<void> {
    const reply = await call('settings.update', { [name]: next });
    failure = reply.ok ? undefined : reasonFor(reply);
    // The shortcut's field is never typed into, so it has nothing to put back.
    if (reply.ok || type === 'shortcut') return;
    if (typeof value === 'boolean') (field as HTMLInputElement).checked = value;
    else field.value = String(value);
  }

  function record(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const accelerator = acceleratorOf(event, app.state.platform === 'darwin');
    if (accelerator === undefined) return;
    event.preventDefault();
    // The panel's own shortcuts must not run as well.
    event.stopPropagation();
    void save(accelerator, event.currentTarget);
  }
</script>

<div>
  <div class="line">
    <label class="grow" for={id}>{app.text.settings.labels[name]}</label>
    {#if typeof value === 'boolean'}
      <input
        {id}
        type="checkbox"
        checked={value && !isDisabled}
        disabled={isDisabled}
        onchange={({ currentTarget }) => save(currentTarget.checked, currentTarget)}
      />
    {:else if choices}
      <select {id} {value} onchange={({ currentTarget }) => save(currentTarget.value, currentTarget)}>
        {#each Object.entries(choices) as [choice, label] (choice)}<option value={choice}>{label}</option>{/each}
      </select>
    {:else if typeof value === 'number'}
      <input
        {id}
        class="number"
        type="number"
        {value}
        onchange={({ currentTarget }) => save(currentTarget.valueAsNumber, currentTarget)}
      />
    {:else if type === 'shortcut'}
      <input
        {id}
        class="text"
        readonly
        value={value.replace('CommandOrControl+', app.modifier)}
        placeholder={app.text.settings.none}
        onkeydown={record}
      />
    {:else}
      <input
        class={{ text: !type }}
        {id}
        {type}
        {value}
        onchange={({ currentTarget }) => save(currentTarget.value, currentTarget)}
      />
    {/if}
  </div>
  {#if hint}<p class="meta">{hint}</p>{/if}
  {#if failure ?? problem}<p class="failure" role="alert">{failure ?? problem}</p>{/if}
</div>

<style>
  .line {
    gap: 10px;
    min-height: 26px;
  }
  select,
  input:not([type='checkbox']) {
    height: 26px;
    padding-block: 0;
    font-size: 12px;
  }
  .number {
    flex: none;
    width: 76px;
  }
  .text {
    width: 45%;
  }
</style>
